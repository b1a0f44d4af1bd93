models:
  - name: cost_quantiles
    description: >
      One row per workload, configuration and quantile of its cost, over the tasks or requests that
      `workload_costs` measures.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, configuration, quantile]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: quantile, data_type: double, description: "The quantile, from 0.01 to 0.99, linearly interpolated."}
      - {name: cost_usd, data_type: double, description: The cost at that quantile. Within 0.5% where the log has no task ids.}
