models:
  - name: bill_forecasts
    description: >
      One row per workload, configuration with a cost, and number of further tasks like those in
      `workload_costs`, each run once at the same prices.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, configuration, more_tasks]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: more_tasks, data_type: bigint, description: "Tasks to come, or requests if the log has no task ids: a power of ten from 10 to a million."}
      - {name: expected_usd, data_type: double, description: Their number times the mean cost.}
      - {name: p5_usd, data_type: double, description: The bill's 5th percentile. Null if fewer than 10 tasks were measured.}
      - {name: p50_usd, data_type: double, description: Its median. Null likewise.}
      - {name: p95_usd, data_type: double, description: Its 95th percentile. Null likewise.}
