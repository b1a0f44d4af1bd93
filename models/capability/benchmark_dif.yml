models:
  - name: benchmark_dif
    description: >
      One row per public benchmark and design, testing whether the benchmark scores two groups of
      models differently at equal theta.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [benchmark, design]}
      - {type: check, expression: "(p_value is null) = (reason is not null)"}
      - {type: check, expression: "p_value between 0 and 1"}
    columns:
      - name: benchmark
        data_type: varchar
        description: The benchmark.
      - name: design
        data_type: varchar
        description: >
          How models are split. `year` at the median release year of the benchmark's scores,
          `release` at the benchmark's own release, `developer` into the developer with most scores
          and the rest. With `_within_evaluator`, the same among the scores of the `dif_evaluator`
          setting.
      - name: is_anchor
        data_type: boolean
        description: Whether the benchmark anchors theta.
      - name: focal_group
        data_type: varchar
        description: The group that is compared with the rest. Null if no split can be made.
      - name: n_other
        data_type: bigint
        description: Scores outside the focal group. Null if no split can be made.
      - name: n_focal
        data_type: bigint
        description: Scores in the focal group. Null if no split can be made.
      - name: shift
        data_type: double
        description: >
          The focal group's advantage in logits, given theta and its square. Null if untested.
      - name: p_uniform
        data_type: double
        description: P-value of a shift between the groups, given theta. Null if untested.
      - name: p_total
        data_type: double
        description: P-value of a shift or a change of slope, given theta. Null if untested.
      - name: p_value
        data_type: double
        description: >
          The same given theta squared too, which absorbs the bend near a ceiling. Not adjusted for
          the number of tests. Null if untested.
      - name: flagged
        data_type: boolean
        description: Whether `p_value` is below the `dif_alpha` setting. Null if untested.
      - name: reason
        data_type: varchar
        description: Why there is no test. Null if there is one.
