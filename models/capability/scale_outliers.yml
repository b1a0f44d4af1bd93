models:
  - name: scale_outliers
    description: >
      One row per pair of scales and public model on both, ordered by how far they disagree about
      it.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [scale_a, scale_b, model_id]}
    columns:
      - name: scale_a
        data_type: varchar
        description: >
          A scale of `capability`, or `release_date`. Theta, if it is in the pair; else the first by
          name.
      - name: scale_b
        data_type: varchar
        description: The other scale.
      - name: model_id
        data_type: varchar
        description: The model.
      - name: n_models
        data_type: bigint
        description: Models on both scales.
      - name: rank_a
        data_type: double
        description: >
          Its rank among those on the first scale; 1 is best or newest, and ties share their mean.
      - name: rank_b
        data_type: double
        description: Its rank among those on the second scale.
      - name: percentile_gap
        data_type: double
        description: Percentile points by which the first scale puts it higher than the second.
      - name: outlier_order
        data_type: bigint
        description: 1 for the pair's largest gap in either direction, 2 for the next, and so on.
