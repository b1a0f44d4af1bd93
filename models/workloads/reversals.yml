models:
  - name: reversals
    description: >
      One row per workload and pair of configurations that share a task and differ in listed price.
      `comparisons` has the other pairs too.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, cheaper_listed, dearer_listed]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: cheaper_listed, data_type: varchar, description: The configuration whose input and output prices have the lower sum.}
      - {name: dearer_listed, data_type: varchar, description: The other configuration.}
      - {name: listed_ratio, data_type: double, description: The lower listed price over the higher.}
      - {name: cheap_on_both_prices, data_type: boolean, description: "False if their input and output prices cross, so that which is cheaper depends on the blend."}
      - {name: shared_tasks, data_type: bigint, description: Tasks for which both have a cost.}
      - {name: dropped_tasks, data_type: bigint, description: "The two sides' other tasks, added together."}
      - {name: cost_ratio, data_type: double, description: The cheaper-listed one's mean cost over the other's. Null if the other's is zero.}
      - {name: cost_ratio_low, data_type: double, description: Low end of the 95% interval of the ratio. Null below 10 tasks.}
      - {name: cost_ratio_high, data_type: double, description: "Its high end. Null below 10 tasks, or if unbounded."}
      - {name: reversed, data_type: boolean, description: True if the cheaper-listed one costs more. Equal cost is no reversal.}
      - {name: p_reversed, data_type: double, description: The share of paired resamples of tasks in which it costs more. Null below 10 tasks.}
      - {name: reason, data_type: varchar, description: Why there is no probability. Null if there is one.}
