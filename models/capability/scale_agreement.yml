models:
  - name: scale_agreement
    description: One row per pair of scales that share a public model.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [scale_a, scale_b]}
    columns:
      - name: scale_a
        data_type: varchar
        description: >
          A scale of `capability`, or `release_date`. Theta, if it is in the pair; else the first by
          name.
      - name: scale_b
        data_type: varchar
        description: The other scale.
      - name: n_models
        data_type: bigint
        description: Models on both scales.
      - name: spearman
        data_type: double
        description: Rank correlation over those models. Null if they cannot support one.
      - name: median_percentile_gap
        data_type: double
        description: The median distance between a model's percentiles on the two scales.
      - name: reason
        data_type: varchar
        description: Why there is no correlation. Null if there is one.
