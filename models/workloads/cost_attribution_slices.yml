models:
  - name: cost_attribution_slices
    description: >
      One row per workload, pair, slice of the shared tasks and factor. A slice's rows add up to the
      gap in mean cost on its tasks, or to the gap between the two quantiles.
    config: {schema: main, contract: {enforced: true}}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks.}
      - {name: model_a, data_type: varchar, description: "The configuration listed cheaper. Ties go by name, and unlisted ones come last."}
      - {name: model_b, data_type: varchar, description: The other configuration.}
      - {name: sliced_by, data_type: varchar, description: "`all`, `difficulty`, `correctness` or `quantile`."}
      - name: slice
        data_type: varchar
        description: >
          `all`; `easy`, `medium` or `hard`; `both_correct`, `one_correct` or `both_wrong`; or `p50`
          and the tail quantile, such as `p95`.
      - name: factor
        data_type: varchar
        description: >
          `calls`; tokens per call (`fresh_input_tokens`, `cache_read_tokens`, `cache_write_tokens`,
          and `visible_output_tokens` and `reasoning_tokens`, or `output_tokens` if either side does
          not report reasoning); a price (`input_price`, `cache_read_price`, `cache_write_price`,
          `output_price`); or `unsplit` for tasks that either side has only a bill for. Without call
          counts, tokens are per task.
      - {name: tasks, data_type: bigint, description: "The tasks in the slice. For a quantile, all the shared tasks."}
      - {name: usd_per_task, data_type: double, description: The factor's Shapley value. Positive if it makes model A dearer.}
