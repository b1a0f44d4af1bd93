models:
  - name: benchmark_battery
    description: >
      One row per public benchmark, with its coverage and its standing under the anchor rule.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [benchmark]}
    columns:
      - name: benchmark
        data_type: varchar
        description: The benchmark, followed by its version if that is not the main one.
      - name: title
        data_type: varchar
        description: Its name for people.
      - name: release_date
        data_type: date
        description: When it was published. Null if unknown.
      - name: ceiling
        data_type: double
        description: The highest score that can be reached.
      - name: n_cells
        data_type: bigint
        description: Scores, repeats included.
      - name: n_models
        data_type: bigint
        description: Distinct models scored.
      - name: main_evaluator
        data_type: varchar
        description: Who produced most of the scores. Null if unknown.
      - name: n_early_cells
        data_type: bigint
        description: Scores of models released before the `anchor_boundary_date` setting.
      - name: n_late_cells
        data_type: bigint
        description: Scores of models released on or after that date.
      - name: n_early_models
        data_type: bigint
        description: Distinct models among the early scores.
      - name: n_late_models
        data_type: bigint
        description: Distinct models among the late scores.
      - name: late_score_sd
        data_type: double
        description: Sample standard deviation of the late scores. Null with fewer than two.
      - name: is_anchor
        data_type: boolean
        description: Has enough early and late scores, and enough spread, to link the two eras.
      - name: is_strict_anchor
        data_type: boolean
        description: Also meets the higher count of the `strict_anchors` refit.
