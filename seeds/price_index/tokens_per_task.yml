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
