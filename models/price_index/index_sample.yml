models:
  - name: index_sample
    description: One row per month, model and scored variant in the headline's per-token sample.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [month, endpoint, model_id]}
    columns:
      - name: month
        data_type: date
        description: The month of the price.
      - name: endpoint
        data_type: varchar
        description: The model's key. All of its sellers make one endpoint here.
      - name: model_id
        data_type: varchar
        description: The scored variant.
      - name: maker
        data_type: varchar
        description: Who made the model. Null if unknown.
      - name: usd_per_mtok
        data_type: double
        description: >
          The blended price: its maker's, or else the median over hosts.
        constraints: [{type: not_null}, {type: check, expression: "usd_per_mtok > 0"}]
      - name: is_makers_price
        data_type: boolean
        description: False where the price is a median over hosts.
        constraints: [{type: not_null}]
      - name: theta
        data_type: double
        description: The variant's capability.
        constraints: [{type: not_null}, {type: check, expression: isfinite(theta)}]
      - name: theta_se
        data_type: double
        description: Theta's standard error.
      - name: weight
        data_type: double
        description: One over the number of the model's variants in that month.
        constraints: [{type: not_null}]
