models:
  - name: workload_costs
    description: >
      One row per workload and configuration, with its cost, accuracy and ranks. A ranked
      configuration is measured on the workload's common tasks, any other on all of its own.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, configuration]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: provider, data_type: varchar, description: The provider as logged. Null if unknown.}
      - {name: model, data_type: varchar, description: The model as logged.}
      - {name: effort, data_type: varchar, description: The reasoning effort or budget asked for. Null if none was logged.}
      - {name: is_example, data_type: boolean, description: True for the embedded examples.}
      - {name: price_date, data_type: date, description: "The day whose list prices were used, which is the same throughout a workload."}
      - {name: unit, data_type: varchar, description: "What costs are per: `task`, or `request` if the log has no task ids."}
      - {name: units, data_type: bigint, description: The tasks or requests measured.}
      - {name: dropped_units, data_type: bigint, description: "Those left out, as having no cost or not being common tasks."}
      - {name: requests_without_task, data_type: bigint, description: "Requests with no task id. Where the unit is `task`, they are not counted."}
      - {name: cost_basis, data_type: varchar, description: "`list`, `billed` or `mixed`. Null if there is no cost."}
      - {name: is_lower_bound, data_type: boolean, description: True if some of its costs may be too low.}
      - {name: listed_usd_per_mtok, data_type: "decimal(24, 12)", description: Input price plus output price. Null if none is listed.}
      - name: listed_rank
        data_type: bigint
        description: >
          Its place by listed price among the ranked configurations; 1 is the cheapest. Null if
          unranked or unlisted.
      - name: actual_rank
        data_type: bigint
        description: >
          One more than the number of ranked configurations that cost less on the tasks they share
          with it. Null if unranked.
      - {name: cost_usd, data_type: double, description: "Mean cost per unit, with each task's trials averaged first. Null if unknown."}
      - {name: cost_usd_low, data_type: double, description: Low end of the 95% interval of the cost. Null below 10 tasks.}
      - {name: cost_usd_high, data_type: double, description: "Its high end. Null below 10 tasks, or if unbounded."}
      - {name: accuracy, data_type: double, description: Mean score. Null if ungraded.}
      - {name: accuracy_low, data_type: double, description: Low end of the 95% interval of the accuracy. Null below 10 tasks.}
      - {name: accuracy_high, data_type: double, description: "Its high end. Null below 10 tasks, or if unbounded."}
      - {name: usd_per_correct, data_type: double, description: Cost over accuracy. Null if either is unknown or no answer is correct.}
      - {name: usd_per_correct_low, data_type: double, description: Low end of the 95% interval of the cost per correct answer. Null below 10 tasks.}
      - {name: usd_per_correct_high, data_type: double, description: "Its high end. Null below 10 tasks, or if unbounded."}
      - name: is_pareto
        data_type: boolean
        description: >
          True if no ranked configuration beats it on cost or accuracy while matching it on the
          other. Null if unranked or ungraded.
      - {name: dominated_by, data_type: varchar, description: The cheapest configuration that does so. Null if there is none.}
      - {name: unranked_reason, data_type: varchar, description: Why it has no rank. Null if it has one.}
      - {name: reason, data_type: varchar, description: Why an estimate is missing. Null if none is.}
