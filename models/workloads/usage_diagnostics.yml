models:
  - name: usage_diagnostics
    description: >
      One row per workload and configuration: where its money goes, and how its cost grows with
      turns. A run is a trial, or a request if the log has no task ids.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, configuration]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: configuration, data_type: varchar, description: "The model's name, with its effort and provider where they tell two apart."}
      - {name: runs, data_type: bigint, description: Its runs.}
      - {name: fresh_input_cost_share, data_type: double, description: Fresh input's share of the cost of the runs that have token counts.}
      - {name: cache_read_cost_share, data_type: double, description: The share of cache reads.}
      - {name: cache_write_cost_share, data_type: double, description: The share of cache writes.}
      - {name: output_cost_share, data_type: double, description: "The share of output, reasoning included."}
      - {name: reasoning_cost_share, data_type: double, description: Reasoning's share of the cost of the runs that report it.}
      - {name: mean_calls, data_type: double, description: "Mean calls, or turns, per trial."}
      - {name: median_calls, data_type: double, description: Their median.}
      - {name: p95_calls, data_type: double, description: Their 95th percentile.}
      - {name: turn_elasticity, data_type: double, description: "The slope of log cost on log calls across trials. Above 1, cost grows faster than turns."}
      - {name: turn_elasticity_se, data_type: double, description: Its least-squares standard error.}
      - name: context_growth_tokens
        data_type: double
        description: >
          Tokens added to the prompt per call. Measured within trials where each call has a row,
          else fitted across trials.
      - {name: limited_runs, data_type: bigint, description: "Runs in which a call stopped at a limit on tokens, turns or time."}
      - {name: limited_share, data_type: double, description: Their share of the runs that give a finish reason.}
      - {name: limited_cost_share, data_type: double, description: Their share of those runs' cost.}
      - {name: reason, data_type: varchar, description: Why some figures are null. Null if none of these causes applies.}
