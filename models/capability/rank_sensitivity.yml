models:
  - name: rank_sensitivity
    description: >
      One row per public model with a theta, showing how far its rank depends on the choice of
      benchmarks.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [model_id]}
    columns:
      - name: model_id
        data_type: varchar
        description: The model.
      - name: n_benchmarks
        data_type: bigint
        description: Distinct benchmarks that it is scored on.
      - name: rank
        data_type: bigint
        description: Its rank by theta; 1 is best.
      - name: best_rank
        data_type: bigint
        description: >
          The 2.5th percentile of its rank when benchmarks get random weights. Null with one
          benchmark.
      - name: worst_rank
        data_type: bigint
        description: The 97.5th percentile of the same. Null with one benchmark.
      - name: pivotal_benchmark
        data_type: varchar
        description: The benchmark whose removal moves its theta most. Null with one benchmark.
      - name: rank_without_it
        data_type: bigint
        description: >
          Its rank without that benchmark, all other models unchanged. Null with one benchmark.
      - name: reason
        data_type: varchar
        description: Why there is no range. Null if there is one.
