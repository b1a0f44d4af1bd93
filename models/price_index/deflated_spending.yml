models:
  - name: deflated_spending
    description: >
      One row per nominal series, month and deflator. Add a series in `nominal_spending.csv`.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [series, month, unit, estimator]}
    columns:
      - name: series
        data_type: varchar
        description: The nominal series.
      - name: month
        data_type: date
        description: The month.
      - name: unit
        data_type: varchar
        description: >
          The deflator's unit: `token` or `task`.
      - name: estimator
        data_type: varchar
        description: >
          `matched`, or `rolling` for the quality-adjusted index.
      - name: nominal_usd
        data_type: double
        description: Spending at the month's own prices.
      - name: real_usd
        data_type: double
        description: Spending at the prices of `base_month`. Null with a reason.
      - name: base_month
        data_type: date
        description: The series' first month with an index level.
      - name: credit
        data_type: varchar
        description: Where the nominal figure comes from.
      - name: reason
        data_type: varchar
        description: Why there is no real figure.
