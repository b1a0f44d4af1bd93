models:
  - name: ceiling_proximity
    description: >
      One row per benchmark, margin and month in which a frontier model has a score on it. Frontier
      models are the top tenth by theta of those released by the month's end.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [benchmark, margin, month]}
    columns:
      - name: benchmark
        data_type: varchar
        description: The benchmark.
      - name: margin
        data_type: double
        description: How close to the ceiling counts as near it, as a share of the ceiling.
      - name: month
        data_type: date
        description: The first day of the month.
      - name: frontier_theta
        data_type: double
        description: The lowest theta that counts as frontier in the month.
      - name: n_frontier_cells
        data_type: bigint
        description: Scores of frontier models, repeats included.
      - name: median_share_of_ceiling
        data_type: double
        description: Their median, as a share of the ceiling.
      - name: interquartile_range
        data_type: double
        description: Their interquartile range, as a share of the ceiling.
      - name: share_near_ceiling
        data_type: double
        description: The share of them within the margin of the ceiling.
      - name: is_saturated
        data_type: boolean
        description: Whether that share is half or more. Null with too few scores.
