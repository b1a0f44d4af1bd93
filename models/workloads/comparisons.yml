models:
  - name: comparisons
    description: >
      One row per workload and unordered pair of configurations, compared on the tasks for which
      both have a cost.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, model_a, model_b]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: model_a, data_type: varchar, description: "The configuration listed cheaper. Ties go by name, and unlisted ones come last."}
      - {name: model_b, data_type: varchar, description: The other configuration.}
      - {name: listed_usd_per_mtok_a, data_type: "decimal(24, 12)", description: A's input price plus output price. Null if none is listed.}
      - {name: listed_usd_per_mtok_b, data_type: "decimal(24, 12)", description: The same for B.}
      - {name: shared_tasks, data_type: bigint, description: Tasks for which both have a cost.}
      - {name: dropped_tasks_a, data_type: bigint, description: A's other tasks.}
      - {name: dropped_tasks_b, data_type: bigint, description: B's other tasks.}
      - {name: cost_usd_a, data_type: "decimal(24, 12)", description: A's mean cost per shared task. Null if there is none.}
      - {name: cost_usd_b, data_type: "decimal(24, 12)", description: The same for B.}
      - {name: cost_ratio, data_type: double, description: A's cost over B's. Null if B's is zero or unknown.}
      - {name: cost_ratio_low, data_type: double, description: Low end of the 95% interval of the ratio. Null below 10 tasks.}
      - {name: cost_ratio_high, data_type: double, description: "Its high end. Null below 10 tasks, or if unbounded."}
      - {name: p_a_dearer, data_type: double, description: The share of paired resamples of tasks in which A costs more. Null below 10 tasks.}
      - {name: p_a_cheaper, data_type: double, description: The share in which A costs less.}
      - {name: accuracy_a, data_type: double, description: A's mean score on the shared tasks graded for both. Null if there is none.}
      - {name: accuracy_b, data_type: double, description: The same for B.}
      - {name: accuracy_gap_low, data_type: double, description: Low end of the 95% interval of A's accuracy less B's. Null below 10 tasks.}
      - {name: accuracy_gap_high, data_type: double, description: "Its high end. Null below 10 tasks, or if unbounded."}
      - {name: reason, data_type: varchar, description: Why there is no comparison or no interval. Null if there are both.}
