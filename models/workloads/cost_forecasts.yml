models:
  - name: cost_forecasts
    description: >
      One row per workload, configuration and task that only others have run, with quantiles of the
      cost of one trial. A configuration needs 10 tasks that another has also run.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: task, data_type: varchar, description: "The task that it has not run, or has no positive cost for."}
      - {name: p5_usd, data_type: double, description: The forecast's 5th percentile.}
      - {name: p25_usd, data_type: double, description: The forecast's 25th percentile.}
      - {name: p50_usd, data_type: double, description: The forecast's 50th percentile.}
      - {name: p75_usd, data_type: double, description: The forecast's 75th percentile.}
      - {name: p95_usd, data_type: double, description: The forecast's 95th percentile.}
