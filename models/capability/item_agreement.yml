models:
  - name: item_agreement
    description: One row per graded workload, comparing its item-level abilities with theta.
    config:
      schema: main
      contract: {enforced: true}
      tags: [usage]
    constraints:
      - {type: primary_key, columns: [workload]}
    columns:
      - name: workload
        data_type: varchar
        description: >
          The graded workload. Each is fitted alone, so abilities compare within one only.
      - name: is_example
        data_type: boolean
        description: Whether it is one of the embedded examples.
      - name: n_configurations
        data_type: bigint
        description: Configurations with an ability. Null if the workload could not be fitted.
      - name: n_tasks
        data_type: bigint
        description: Tasks in the fit. Null if not fitted.
      - name: peak_ability
        data_type: double
        description: The ability at which information peaks. Null if not fitted.
      - name: top_decile_ability
        data_type: double
        description: >
          The 90th percentile of the abilities; above the peak, the workload is too easy for its
          best models. Null if not fitted.
      - name: n_with_theta
        data_type: bigint
        description: Configurations that also have a public theta. Null if not fitted.
      - name: spearman
        data_type: double
        description: Rank correlation of ability with theta. Null if the data cannot support one.
      - name: accuracy_spearman
        data_type: double
        description: The same for plain accuracy.
      - name: agrees
        data_type: boolean
        description: >
          Whether `spearman` reaches the `audit_min_correlation` setting. Null where it is null.
      - name: reason
        data_type: varchar
        description: Why there is no correlation. Null if there is one.
