models:
  - name: repeat_spread
    description: >
      One row per workload, configuration and task that has two or more trials with a cost.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: task, data_type: varchar, description: The task within the workload.}
      - {name: trials, data_type: bigint, description: Trials with a cost.}
      - {name: min_cost_usd, data_type: double, description: The cheapest trial.}
      - {name: max_cost_usd, data_type: double, description: The dearest.}
      - {name: cost_ratio, data_type: double, description: The dearest over the cheapest. Null if the cheapest was free.}
      - {name: cost_cv, data_type: double, description: The sample standard deviation of cost over its mean. Null if all were free.}
      - {name: min_reasoning_tokens, data_type: bigint, description: The fewest reasoning tokens in a trial. Null if not reported.}
      - {name: max_reasoning_tokens, data_type: bigint, description: The most.}
      - {name: reasoning_ratio, data_type: double, description: "The most over the fewest. Null if the fewest is zero, or fewer than two trials report them."}
      - {name: reasoning_cv, data_type: double, description: Their sample standard deviation over their mean. Null if it has no value.}
