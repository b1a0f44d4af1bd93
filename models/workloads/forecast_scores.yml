models:
  - name: forecast_scores
    description: >
      One row per workload and forecasting method, scored by five-fold cross-validation over
      (configuration, task) cells.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, method]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: method, data_type: varchar, description: "`factor_model`, which makes `cost_forecasts`, or a baseline: `two_way` or `pooled`."}
      - {name: trials, data_type: bigint, description: Trials scored.}
      - {name: coverage_90, data_type: double, description: The share of held-out trials between the 5th and 95th percentiles.}
      - {name: coverage_50, data_type: double, description: The share between the 25th and 75th.}
      - {name: pinball_log, data_type: double, description: Mean pinball loss of log cost over the five quantiles. Lower is better.}
      - {name: pinball_usd, data_type: double, description: The same loss in dollars.}
      - {name: gain_over_two_way, data_type: double, description: "One less the ratio of its `pinball_log` to the two-way fit's. Null if that fit has no error."}
      - {name: reason, data_type: varchar, description: Why there is no forecast. Null if there is one.}
