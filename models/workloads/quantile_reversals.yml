models:
  - name: quantile_reversals
    description: >
      One row per pair of `reversals` and quantile of cost per task, over the pair's shared tasks.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, cheaper_listed, dearer_listed, quantile]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: cheaper_listed, data_type: varchar, description: The configuration whose input and output prices have the lower sum.}
      - {name: dearer_listed, data_type: varchar, description: The other configuration.}
      - {name: quantile, data_type: double, description: "The quantile, from 0.01 to 0.99, linearly interpolated."}
      - {name: cheaper_listed_usd, data_type: "decimal(24, 12)", description: The cheaper-listed one's cost at that quantile.}
      - {name: dearer_listed_usd, data_type: "decimal(24, 12)", description: The other's.}
      - {name: cost_ratio, data_type: double, description: The first over the second. Null if the second is zero.}
      - {name: reversed, data_type: boolean, description: True if the cheaper-listed one costs more at that quantile.}
