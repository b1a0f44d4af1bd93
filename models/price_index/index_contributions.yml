models:
  - name: index_contributions
    description: >
      One row per month and model that moved the headline's rolling index. A month's rows sum to its
      movement.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [month, endpoint]}
    columns:
      - name: month
        data_type: date
        description: The month of the movement.
      - name: endpoint
        data_type: varchar
        description: The model's key, as in `index_sample`.
      - name: cause
        data_type: varchar
        description: >
          `price change`, `entry` or `exit`.
        constraints: [{type: not_null}]
      - name: contribution
        data_type: double
        description: Log points of the month's movement.
        constraints: [{type: not_null}, {type: check, expression: isfinite(contribution)}]
      - name: usd_per_mtok_before
        data_type: double
        description: The blended price in the previous captured month. Null for an entry.
      - name: usd_per_mtok
        data_type: double
        description: The blended price in this month. Null for an exit.
      - name: theta
        data_type: double
        description: The mean theta of the model's variants.
        constraints: [{type: not_null}]
