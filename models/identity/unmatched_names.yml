models:
  - name: unmatched_names
    description: >
      One row per name that denotes no scored variant, with candidates for a row in `aliases.csv`.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - name: source
        data_type: varchar
        description: Where the name was seen.
        constraints: [{type: not_null}]
      - name: provider
        data_type: varchar
        description: The provider as the source spells it. Null if it names none.
      - name: name
        data_type: varchar
        description: The name as the source spells it.
        constraints: [{type: not_null}]
      - name: reason
        data_type: varchar
        description: Why it has no match.
        constraints: [{type: not_null}]
      - name: nearest_model_ids
        data_type: varchar
        description: >
          Up to three scored variants with the most similar keys, nearest first. They are not
          matches.
