models:
  - name: capability
    description: One row per scale and model.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [scale, model_id]}
    columns:
      - name: scale
        data_type: varchar
        description: The scale.
      - name: model_id
        data_type: varchar
        description: The model.
      - name: value
        data_type: double
        description: Capability.
      - name: se
        data_type: double
        description: Standard error.
      - name: low
        data_type: double
        description: Low end.
      - name: high
        data_type: double
        description: High end.
      - name: reason
        data_type: varchar
        description: Why there is no value.
      - name: n_benchmarks
        data_type: bigint
        description: Benchmarks.
      - name: is_own
        data_type: boolean
        description: From own scores.
