seeds:
  - name: tokens_per_task
    description: >
      One row per suite and model: the mean tokens that the model uses on one task of a fixed suite.
      None is embedded; add rows in the workspace's tokens_per_task.csv.
    config:
      meta: {extensible: true}
      column_types:
        suite: varchar
        model: varchar
        input_tokens: double
        output_tokens: double
    columns:
      - name: suite
        description: The fixed set of tasks. An index never mixes two.
      - name: model
        description: The model's name, with its effort if it has several.
      - name: input_tokens
        description: Input tokens per task. Totals for the whole suite give the same rates.
      - name: output_tokens
        description: Output tokens per task, reasoning included.
  - name: index_variants
    description: >
      One row per index. A blank cell takes its value from `based_on`, but for the last two columns,
      where it is false. `index_specs` shows the result and describes each column.
    config:
      meta: {extensible: true}
      column_types:
        spec: varchar
        based_on: varchar
        description: varchar
        source: varchar
        sample: varchar
        input_ratio: double
        scale: varchar
        theta_variant: varchar
        correction: varchar
        max_relative_se: double
        max_age_months: double
        max_listing_lag_months: double
        from_month: date
        window_months: bigint
        splice: varchar
        provider_effects: boolean
        per_task: boolean
        all_estimators: boolean
  - name: nominal_spending
    description: One row per series and month of nominal spending on AI, to be deflated.
    config:
      meta: {extensible: true}
      column_types: {series: varchar, month: date, usd: double, credit: varchar}
