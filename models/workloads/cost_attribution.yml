models:
  - name: cost_attribution
    description: >
      One row per workload, pair and factor. A pair's rows add up to A's mean cost per shared task
      less B's. A token class that neither side used has no rows.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [workload, model_a, model_b, factor]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: model_a, data_type: varchar, description: "The configuration listed cheaper. Ties go by name, and unlisted ones come last."}
      - {name: model_b, data_type: varchar, description: The other configuration.}
      - name: factor
        data_type: varchar
        description: >
          `calls`; tokens per call (`fresh_input_tokens`, `cache_read_tokens`, `cache_write_tokens`,
          and `visible_output_tokens` and `reasoning_tokens`, or `output_tokens` if either side does
          not report reasoning); a price (`input_price`, `cache_read_price`, `cache_write_price`,
          `output_price`); or `unsplit` for tasks that either side has only a bill for. Without call
          counts, tokens are per task.
      - {name: usd_per_task, data_type: double, description: The factor's Shapley value. Positive if it makes model A dearer.}
      - {name: share_of_movement, data_type: double, description: Its absolute size over the sum of the pair's absolute sizes. Null if all are zero.}
