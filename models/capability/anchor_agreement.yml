models:
  - name: anchor_agreement
    description: >
      One row per pair of anchor benchmarks, comparing how they rank models by best score.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [anchor_a, anchor_b]}
    columns:
      - name: anchor_a
        data_type: varchar
        description: The first of the pair by name.
      - name: anchor_b
        data_type: varchar
        description: The other anchor.
      - name: n_models
        data_type: bigint
        description: Models scored on both.
      - name: spearman
        data_type: double
        description: Rank correlation over those models. Null if they cannot support one.
      - name: reason
        data_type: varchar
        description: Why there is no correlation. Null if there is one.
