models:
  - name: benchmark_parameters
    description: >
      One row per fitted scale and benchmark. The expected logit of a score is slope * (capability -
      difficulty); for ECI the score is first corrected for chance.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [scale, benchmark]}
      - {type: check, expression: "isfinite(difficulty + slope)"}
    columns:
      - name: scale
        data_type: varchar
        description: >
          `theta` or `eci`.
      - name: benchmark
        data_type: varchar
        description: The benchmark, or a graded workload.
      - name: difficulty
        data_type: double
        description: The capability at which half marks are expected. Null if not placed.
      - name: slope
        data_type: double
        description: Logits per unit of the scale. Null if not placed.
      - name: se
        data_type: double
        description: >
          Standard error of the difficulty, for public benchmarks on ECI and own ones on theta; else
          null.
      - name: low
        data_type: double
        description: The lower end of the difficulty's 95% interval. Null where `se` is.
      - name: high
        data_type: double
        description: The upper end of the difficulty's 95% interval. Null where `se` is.
      - name: n_models
        data_type: bigint
        description: Distinct models behind the estimate.
      - name: is_reference
        data_type: boolean
        description: Whether its slope was fixed to set the unit of the fit.
      - name: is_own
        data_type: boolean
        description: >
          Placed by the user's own scores or graded requests, against frozen public parameters.
      - name: reason
        data_type: varchar
        description: Why it is not placed. Null if it is.
