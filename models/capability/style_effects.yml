models:
  - name: style_effects
    description: >
      One row per board and style count, with its effect on votes between equally strong models.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [board, style]}
    columns:
      - name: board
        data_type: varchar
        description: The board.
      - name: style
        data_type: varchar
        description: What was counted in each answer, such as `length`.
      - name: coefficient
        data_type: double
        description: >
          Log odds of winning for each standard deviation of (a - b) / (a + b). Null if not
          estimable.
        constraints: [{type: check, expression: isfinite(coefficient)}]
      - name: se
        data_type: double
        description: Its sandwich standard error. Null if not estimable.
      - name: reason
        data_type: varchar
        description: Why there is no coefficient. Null if there is one.
