models:
  - name: task_costs
    description: >
      One row per workload, configuration, task and trial, at the list prices of the workload's
      price date. Graders' calls and requests with no task are left out. A null count or cost is
      unknown.
    config:
      schema: main
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    constraints:
      - {type: check, expression: (cost_usd is null) = (unpriced_reason is not null)}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: source, data_type: varchar, description: The log's format or publisher.}
      - {name: provider, data_type: varchar, description: The provider as logged. Null if unknown.}
      - {name: model, data_type: varchar, description: The model as logged.}
      - {name: effort, data_type: varchar, description: The reasoning effort or budget asked for. Null if none was logged.}
      - {name: task, data_type: varchar, description: The task within the workload.}
      - {name: trial, data_type: varchar, description: Which repeat of the task this is. Null if the log does not number them.}
      - {name: is_example, data_type: boolean, description: True for the embedded examples.}
      - {name: price_date, data_type: date, description: "The day whose list prices were used, which is the same throughout a workload."}
      - {name: first_at, data_type: timestamp, description: "The time of the trial's first request, in UTC. Null if unknown."}
      - {name: calls, data_type: bigint, description: "Model calls, or turns."}
      - {name: fresh_input_tokens, data_type: bigint, description: Input neither read from the cache nor written to it.}
      - {name: cache_read_tokens, data_type: bigint, description: Input read from the cache.}
      - {name: cache_write_tokens, data_type: bigint, description: Input written to the cache.}
      - {name: output_tokens, data_type: bigint, description: "Output, reasoning included."}
      - {name: reasoning_tokens, data_type: bigint, description: The reasoning part of the output.}
      - {name: fresh_input_usd, data_type: "decimal(24, 12)", description: List cost of the fresh input.}
      - {name: cache_read_usd, data_type: "decimal(24, 12)", description: List cost of the cache reads.}
      - {name: cache_write_usd, data_type: "decimal(24, 12)", description: List cost of the cache writes.}
      - {name: output_usd, data_type: "decimal(24, 12)", description: "List cost of the output, reasoning included."}
      - {name: reasoning_usd, data_type: "decimal(24, 12)", description: The reasoning part of the output's cost.}
      - {name: cost_usd, data_type: "decimal(24, 12)", description: The trial's cost. A request with no token counts adds its bill. Null if any request has no cost.}
      - {name: cost_basis, data_type: varchar, description: "`list`, `billed` or `mixed`. Null if there is no cost."}
      - {name: unpriced_reason, data_type: varchar, description: Why there is no cost. Null if there is one.}
      - {name: is_lower_bound, data_type: boolean, description: "True if the cost may be too low, as in `request_costs`."}
      - {name: score, data_type: double, description: "The trial's grade, from 0 to 1. Null if ungraded."}
      - {name: hit_limit, data_type: boolean, description: "True if a call stopped at a limit on tokens, turns or time. Null if the log gives no finish reason."}
      - {name: smallest_prompt_tokens, data_type: bigint, description: The smallest prompt among its calls. Null unless each call has its own row.}
      - {name: largest_prompt_tokens, data_type: bigint, description: The largest such prompt.}
