models:
  - name: item_abilities
    description: >
      One row per graded workload and configuration, with its ability under the two-parameter
      logistic model.
    config:
      schema: main
      contract: {enforced: true}
      tags: [usage]
    constraints:
      - {type: primary_key, columns: [workload, configuration]}
    columns:
      - name: workload
        data_type: varchar
        description: >
          The graded workload. Each is fitted alone, so abilities compare within one only.
      - name: is_example
        data_type: boolean
        description: Whether it is one of the embedded examples.
      - name: configuration
        data_type: varchar
        description: The model, with its effort and provider where they tell two apart.
      - name: model_id
        data_type: varchar
        description: The model in `capability`.
      - name: n_tasks
        data_type: bigint
        description: Tasks with a grade.
      - name: accuracy
        data_type: double
        description: The mean grade, with each task counted once.
      - name: ability
        data_type: double
        description: The posterior mode, under a standard normal prior. Null if not placed.
      - name: se
        data_type: double
        description: Its standard error, taking the tasks' parameters as known. Null if not placed.
      - name: is_extreme
        data_type: boolean
        description: Every grade is 0 or every grade is 1, so the prior alone bounds its ability.
      - name: theta
        data_type: double
        description: The model's public theta. Null if it has none.
      - name: reason
        data_type: varchar
        description: Why it is not placed. Null if it is.
