models:
  - name: index_divergence
    description: >
      One row per spec with both units and route to an interval. It is empty until tokens per task
      are imported.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [spec, route]}
    columns:
      - name: spec
        data_type: varchar
        description: As in `index_specs`.
      - name: route
        data_type: varchar
        description: >
          `marginal`, `contrast_first` (the difference within each plausible value) or `bootstrap`
          (both units resampled together).
      - name: window_months
        data_type: bigint
        description: The spec's window.
        constraints: [{type: not_null}]
      - name: is_selected
        data_type: boolean
        description: Whether this is the method's longest window with enough common months.
        constraints: [{type: not_null}]
      - name: token_rate
        data_type: double
        description: The per-token rate, in log points a year.
      - name: task_rate
        data_type: double
        description: The per-task rate over the same months.
      - name: divergence
        data_type: double
        description: The per-task rate less the per-token rate.
      - name: low
        data_type: double
        description: The low end of its 95% interval.
      - name: high
        data_type: double
        description: Its high end.
      - name: first_month
        data_type: date
        description: The base of the comparison.
      - name: last_month
        data_type: date
        description: Its last month.
      - name: n_months
        data_type: bigint
        description: Months that both series cover.
      - name: n_dropped_draws
        data_type: bigint
        description: >
          Resamples in which some month could not be estimated. Null for the other routes.
