models:
  - name: index_sensitivity
    description: >
      One row per variation of the per-token rolling index, beside the spec that it varies, on the
      months that both cover.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [spec]}
    columns:
      - name: spec
        data_type: varchar
        description: The variation.
      - name: description
        data_type: varchar
        description: What it changes.
        constraints: [{type: not_null}]
      - name: based_on
        data_type: varchar
        description: The spec that it varies.
        constraints: [{type: not_null}]
      - name: rate
        data_type: double
        description: Its rate, in log points a year.
      - name: low
        data_type: double
        description: The low end of the 95% bootstrap interval.
      - name: high
        data_type: double
        description: Its high end.
      - name: reference_rate
        data_type: double
        description: The rate of `based_on` over the same months.
      - name: difference
        data_type: double
        description: >
          `rate` less `reference_rate`.
      - name: difference_low
        data_type: double
        description: >
          The low end of the difference's 95% interval. Null where the two have different endpoints.
      - name: difference_high
        data_type: double
        description: Its high end.
      - name: first_month
        data_type: date
        description: The base of this comparison.
      - name: last_month
        data_type: date
        description: Its last month.
      - name: reason
        data_type: varchar
        description: Why there is no comparison.
