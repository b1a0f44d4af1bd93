models:
  - name: composite_scores
    description: >
      One row per version of a fixed-weight composite and model that has any of its components.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [scale, name]}
    columns:
      - name: scale
        data_type: varchar
        description: The composite with its version, as in `capability`.
      - name: composite
        data_type: varchar
        description: The composite, as in the `composite_weights` seed.
        constraints: [{type: not_null}]
      - name: version
        data_type: varchar
        description: Its version. Null if it has none.
      - name: name
        data_type: varchar
        description: The model, as the scores spell it.
      - name: model_id
        data_type: varchar
        description: The model in `crosswalk`. Null if the name matches none.
      - name: value
        data_type: double
        description: >
          The weighted mean, from 0 to 100. Null if a weighted component or a whole category is
          missing.
        constraints: [{type: check, expression: "round(value, 6) between 0 and 100"}]
      - name: n_components
        data_type: bigint
        description: Components on which it has a score.
        constraints: [{type: not_null}]
      - name: share_of_weight
        data_type: double
        description: The share of the composite's weight for which it has scores.
        constraints: [{type: not_null}]
      - name: missing_components
        data_type: varchar
        description: The components that it lacks, separated by commas. Null if none.
      - name: reason
        data_type: varchar
        description: Why there is no value. Null if there is one.
      - name: is_own
        data_type: boolean
        description: Whether any of the user's own scores went in.
        constraints: [{type: not_null}]
