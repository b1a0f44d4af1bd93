models:
  - name: daily_spend
    description: >
      One row per UTC day, workload, provider, model, effort, label and unpriced reason. Each sum
      covers the requests for which the figure is known, and is null if there are none.
    config:
      schema: main
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    columns:
      - {name: day, data_type: date, description: The day in UTC. Null for requests with no time.}
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: provider, data_type: varchar, description: The provider as logged. Null if unknown.}
      - {name: model, data_type: varchar, description: The model as logged.}
      - {name: effort, data_type: varchar, description: The reasoning effort or budget asked for.}
      - {name: label, data_type: varchar, description: The user's own tag.}
      - {name: is_example, data_type: boolean, description: True for the embedded examples.}
      - {name: unpriced_reason, data_type: varchar, description: Why these requests have no list cost. Null if they have.}
      - {name: requests, data_type: bigint, description: Rows of `request_costs`.}
      - {name: unpriced_requests, data_type: bigint, description: "Requests with neither a bill nor a list cost, which `cost_usd` leaves out."}
      - {name: lower_bound_requests, data_type: bigint, description: Requests whose cost may be too low.}
      - {name: billed_requests, data_type: bigint, description: Requests with a known bill.}
      - {name: calls, data_type: bigint, description: Model calls.}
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
      - {name: cache_saving_usd, data_type: "decimal(24, 12)", description: "What caching saved at list prices, net of write premiums."}
      - {name: list_cost_usd, data_type: "decimal(24, 12)", description: The cost at list prices.}
      - {name: billed_usd, data_type: "decimal(24, 12)", description: What providers charged.}
      - {name: cost_usd, data_type: "decimal(24, 12)", description: "Each request's bill if known, else its list cost."}
