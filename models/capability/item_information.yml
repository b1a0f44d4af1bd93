models:
  - name: item_information
    description: >
      One row per fitted workload and level of ability, tracing where its tasks measure best.
    config:
      schema: main
      contract: {enforced: true}
      tags: [usage]
    constraints:
      - {type: primary_key, columns: [workload, ability]}
    columns:
      - name: workload
        data_type: varchar
        description: >
          The graded workload. Each is fitted alone, so abilities compare within one only.
      - name: is_example
        data_type: boolean
        description: Whether it is one of the embedded examples.
      - name: ability
        data_type: double
        description: From -4 to 4, in steps of 0.1.
      - name: information
        data_type: double
        description: Fisher information of all its tasks; one over its root is the standard error.
      - name: share_of_peak
        data_type: double
        description: The same, as a share of the workload's highest.
