seeds:
  - name: quarantine_rulings
    description: >
      One row per ruling that overrides the quarantine rules for a name, as its source spells it.
      Both days are inclusive, and a blank one is open. `is_sound` false quarantines the prices.
    config:
      meta: {extensible: true}
      column_types:
        source: varchar
        name: varchar
        first_day: date
        last_day: date
        is_sound: boolean
        note: varchar
  - name: divergence_rulings
    description: >
      One row per ruling on why LiteLLM and OpenRouter differ for an endpoint of the panel.
      Both months are inclusive, and a blank one is open. A ruling changes no price.
    config:
      meta: {extensible: true}
      column_types:
        endpoint: varchar
        first_month: date
        last_month: date
        ruling: varchar
        note: varchar
