models:
  - name: price_gaps
    description: >
      One row per source, endpoint and month with no observed price, from the endpoint's first
      listing to the panel's end.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [source, endpoint, month]}
    columns:
      - name: source
        data_type: varchar
        description: >
          The catalogue, such as `litellm` or `openrouter`. `own` is the user's prices, where a
          setting lets them in.
      - name: month
        data_type: date
        description: First day of the month.
      - name: provider
        data_type: varchar
        description: The seller, by its id in the providers seed, or else as the source spells it.
      - name: endpoint
        data_type: varchar
        description: >
          One model at one provider, as `provider/model_key`, however the source spells it.
      - name: reason
        data_type: varchar
        description: >
          `no capture`, `no posted price`, `retired` or `quarantined`; for an archived page also
          `capture with no price` or `not reached`.
      - name: detail
        data_type: varchar
        description: >
          The evidence for a quarantine, or what was listed. Null if there is no more to say.
      - name: is_prologue
        data_type: boolean
        description: >
          Whether the month comes before the source's first with `panel_start_providers` providers.
