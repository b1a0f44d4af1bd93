models:
  - name: index_rates
    description: >
      One row per spec, estimator and unit. A spec's estimators all cover the period of its rolling
      one.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [spec, estimator, unit]}
    columns:
      - name: spec
        data_type: varchar
        description: >
          A spec of `index_specs`, or a part of the headline's market such as `maker: OpenAI` or
          `band: highest third`.
      - name: unit
        data_type: varchar
        description: >
          `token` or `task`.
      - name: estimator
        data_type: varchar
        description: >
          `jevons`, `matched`, `pooled`, `rolling`, `geks_jevons`, `time_product_dummy`,
          `double_imputation`, or `wedge` (matched less rolling).
      - name: rate
        data_type: double
        description: Log points a year; negative is cheaper. Null with a reason.
        constraints: [{type: check, expression: "(rate is null) = (reason is not null)"}]
      - name: low
        data_type: double
        description: The low end of the 95% bootstrap interval. Null if most draws were dropped.
      - name: high
        data_type: double
        description: Its high end.
      - name: first_month
        data_type: date
        description: The base month.
      - name: last_month
        data_type: date
        description: The last month.
      - name: n_dropped_draws
        data_type: bigint
        description: Resamples in which some month could not be estimated.
      - name: reason
        data_type: varchar
        description: Why there is no rate.
