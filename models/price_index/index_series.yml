models:
  - name: index_series
    description: >
      One row per spec, estimator, unit and captured month. A month with no capture has no row.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [spec, estimator, unit, month]}
    columns:
      - name: spec
        data_type: varchar
        description: As in `index_rates`.
      - name: unit
        data_type: varchar
        description: >
          `token` or `task`.
      - name: estimator
        data_type: varchar
        description: As in `index_rates`.
      - name: month
        data_type: date
        description: The month.
      - name: level
        data_type: double
        description: >
          The index, at 100 in the base month. Earlier months come from the first window. Null with
          a reason.
      - name: low
        data_type: double
        description: The low end of the level's 95% bootstrap interval.
      - name: high
        data_type: double
        description: Its high end.
      - name: movement
        data_type: double
        description: >
          The log change since the previous captured month. Null in the first, or where it is not
          identified.
      - name: base_month
        data_type: date
        description: The month at 100.
        constraints: [{type: not_null}]
      - name: reason
        data_type: varchar
        description: Why there is no level.
