models:
  - name: audit_evidence
    description: >
      One row per figure behind the audit of theta. The method page of the audit lists the measures.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [measure, subject]}
      - {type: check, expression: "isfinite(value)"}
    columns:
      - name: inference
        data_type: varchar
        description: >
          `scoring`, `generalisation`, `extrapolation`, `decision`, `saturation` or `refits`.
      - name: measure
        data_type: varchar
        description: What is measured, such as `median_se_by_quintile`.
      - name: subject
        data_type: varchar
        description: >
          What it is measured on, such as a design, an evaluator, a quintile or a variant.
      - name: value
        data_type: double
        description: The figure. Null if the data cannot support it.
      - name: n
        data_type: bigint
        description: The number of models, scores, pairs or benchmarks behind it.
      - name: reason
        data_type: varchar
        description: Why there is no figure. Null if there is one.
