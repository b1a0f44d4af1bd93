models:
  - name: benchmark_saturation
    description: >
      One row per public benchmark and margin, with when it saturated and whether it still separates
      the best models. "Now" is the month in which the scores were captured.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [benchmark, margin]}
    columns:
      - name: benchmark
        data_type: varchar
        description: The benchmark.
      - name: margin
        data_type: double
        description: How close to the ceiling counts as near it, as a share of the ceiling.
      - name: is_default_margin
        data_type: boolean
        description: Whether this is the `saturation_margin` setting.
      - name: is_anchor
        data_type: boolean
        description: Whether the benchmark anchors theta.
      - name: release_date
        data_type: date
        description: When the benchmark was published. Null if unknown.
      - name: first_saturated_month
        data_type: date
        description: The first month in which it was saturated. Null if none.
      - name: last_saturated_month
        data_type: date
        description: The last such month. Null if none.
      - name: months_to_saturation
        data_type: bigint
        description: >
          Months from its release to the first; negative if older models saturate it. Null if either
          is unknown.
      - name: n_frontier_cells
        data_type: bigint
        description: Scores of the models that are at the frontier now.
      - name: median_share_of_ceiling
        data_type: double
        description: Their median, as a share of the ceiling. Null if there are none.
      - name: interquartile_range
        data_type: double
        description: Their interquartile range, as a share of the ceiling. Null if there are none.
      - name: is_saturated_now
        data_type: boolean
        description: Whether it is saturated now. Null with too few scores.
      - name: separates_frontier
        data_type: boolean
        description: >
          Not saturated now, with a range of at least the `separation_min_spread` setting. Null with
          too few scores.
      - name: reason
        data_type: varchar
        description: Why its present state is unknown. Null if it is known.
