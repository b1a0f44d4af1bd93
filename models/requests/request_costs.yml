models:
  - name: request_costs
    description: >
      One row per request, counted once and priced at the list price of its own time. A null cost is
      unknown, never free.
    config:
      schema: main
      contract: {enforced: "{{ (target.type == 'duckdb') | as_bool }}"}
    columns:
      - {name: request_id, data_type: varchar, description: The call's id. Null if the log has none.}
      - {name: timestamp, data_type: timestamp, description: "When it ran, in UTC. Null if unknown."}
      - name: model
        data_type: varchar
        description: The model's name as logged.
        constraints: [{type: not_null}]
      - {name: provider, data_type: varchar, description: Who served it as logged. Null if unknown.}
      - {name: effort, data_type: varchar, description: The reasoning effort or budget asked for.}
      - {name: workload, data_type: varchar, description: The group of tasks; `default` if none was given.}
      - {name: task, data_type: varchar, description: The task within the workload.}
      - {name: trial, data_type: varchar, description: Which repeat of the task this is.}
      - {name: calls, data_type: bigint, description: Model calls in the row. Null for a sum of an unknown number.}
      - {name: call_index, data_type: bigint, description: The call's place in its trial.}
      - {name: role, data_type: varchar, description: "`solver` or `grader`."}
      - {name: finish_reason, data_type: varchar, description: Why the model stopped.}
      - {name: service_tier, data_type: varchar, description: "The tier served, such as `standard` or `batch`."}
      - {name: fresh_input_tokens, data_type: bigint, description: Input neither read from the cache nor written to it. Null if unknown.}
      - {name: cache_read_tokens, data_type: bigint, description: Input read from the cache.}
      - {name: cache_write_tokens, data_type: bigint, description: "Input written to the cache, of all lifetimes."}
      - {name: cache_write_1h_tokens, data_type: bigint, description: The part of the cache writes kept for an hour.}
      - {name: output_tokens, data_type: bigint, description: "Output, reasoning included. Null if unknown."}
      - {name: reasoning_tokens, data_type: bigint, description: "The reasoning part of the output, at most all of it. Null if not reported."}
      - {name: score, data_type: double, description: "The trial's grade, from 0 to 1. Null if ungraded."}
      - {name: label, data_type: varchar, description: "The user's own tag, such as a team or project."}
      - {name: source, data_type: varchar, description: The log's format or publisher.}
      - {name: is_example, data_type: boolean, description: "True for the embedded examples, which go once any request is imported."}
      - {name: file_name, data_type: varchar, description: The file that the record came from.}
      - {name: file_line, data_type: bigint, description: The record's line or position in that file.}
      - {name: provider_id, data_type: varchar, description: The provider under its usual name.}
      - {name: model_key, data_type: varchar, description: The model that the logged name meant at the time.}
      - {name: spell_id, data_type: bigint, description: The row of `price_spells` that was looked up. Null if there is none.}
      - name: price_note
        data_type: varchar
        description: >
          Says so if the price is the maker's, a first capture carried back, or the last before a
          delisting. Null if it is the provider's or the user's price of the time.
      - {name: fresh_input_usd, data_type: "decimal(24, 12)", description: List cost of the fresh input.}
      - {name: cache_read_usd, data_type: "decimal(24, 12)", description: List cost of the cache reads.}
      - {name: cache_write_usd, data_type: "decimal(24, 12)", description: List cost of the cache writes.}
      - {name: output_usd, data_type: "decimal(24, 12)", description: "List cost of the output, reasoning included."}
      - {name: reasoning_usd, data_type: "decimal(24, 12)", description: The reasoning part of the output's cost. Null if not reported.}
      - {name: cache_saving_usd, data_type: "decimal(24, 12)", description: "What cached tokens would have cost as fresh input, less what they did. Negative if writes did not pay off."}
      - name: list_cost_usd
        data_type: decimal(24, 12)
        description: The cost at list prices. Null if `unpriced_reason` is set.
      - {name: billed_usd, data_type: "decimal(24, 12)", description: "What the provider charged. Null if unknown, as is a bill of zero unless the model is free."}
      - {name: cost_usd, data_type: "decimal(24, 12)", description: "The billed cost if known, else the list cost. Null if neither is."}
      - {name: is_lower_bound, data_type: boolean, description: "True if the list cost may be too low: a sum of calls that might have met a long-context rate, a log known to undercount, or search and region fees."}
      - {name: unpriced_reason, data_type: varchar, description: Why there is no list cost. Null if there is one.}
    constraints:
      - {type: check, expression: (list_cost_usd is null) = (unpriced_reason is not null)}
