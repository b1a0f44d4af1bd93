models:
  - name: index_windows
    description: One row per spec, unit and rolling window, by its last month.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [spec, unit, month]}
    columns:
      - name: spec
        data_type: varchar
        description: As in `index_specs`.
      - name: unit
        data_type: varchar
        description: >
          `token` or `task`.
      - name: month
        data_type: date
        description: The window's last month.
      - name: n_endpoints
        data_type: bigint
        description: Endpoints priced in that month.
        constraints: [{type: not_null}]
      - name: slope
        data_type: double
        description: Log price per unit of quality. Null if the window does not identify it.
      - name: slope_se
        data_type: double
        description: The slope's standard error, clustered by endpoint.
      - name: overlap
        data_type: double
        description: >
          The share of this and the previous month's joint range of quality that both cover.
      - name: movement
        data_type: double
        description: The difference between the window's last two month effects.
      - name: movement_se
        data_type: double
        description: >
          Its clustered standard error, with the contrast taken first and then Rubin's rules.
      - name: naive_movement_se
        data_type: double
        description: What that error would be if the two month effects were taken as independent.
      - name: capability_share
        data_type: double
        description: >
          The share of the movement's variance that lies between plausible values. Null for a spec
          without them.
