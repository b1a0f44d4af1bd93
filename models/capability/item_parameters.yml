models:
  - name: item_parameters
    description: One row per graded workload and task that enough configurations share.
    config:
      schema: main
      contract: {enforced: true}
      tags: [usage]
    constraints:
      - {type: primary_key, columns: [workload, task]}
    columns:
      - name: workload
        data_type: varchar
        description: >
          The graded workload. Each is fitted alone, so abilities compare within one only.
      - name: is_example
        data_type: boolean
        description: Whether it is one of the embedded examples.
      - name: task
        data_type: varchar
        description: The task.
      - name: n_configurations
        data_type: bigint
        description: Configurations graded on it.
      - name: accuracy
        data_type: double
        description: Their mean grade.
      - name: difficulty
        data_type: double
        description: The ability at which half marks are expected.
      - name: slope
        data_type: double
        description: Logits per unit of ability.
