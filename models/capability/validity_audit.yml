models:
  - name: validity_audit
    description: >
      One row per inference in Kane's chain from scores to their use, with a disposition computed
      from `audit_evidence`.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [inference]}
    columns:
      - name: step
        data_type: integer
        description: The inference's place in the chain, from 1.
      - name: inference
        data_type: varchar
        description: >
          `scoring`, `generalisation`, `extrapolation` or `decision`.
      - name: question
        data_type: varchar
        description: What the inference asks.
      - name: disposition
        data_type: varchar
        description: >
          `pass`, `fail` or `not established`.
      - name: evidence
        data_type: varchar
        description: The figures that decide it, in words.
      - name: rule
        data_type: varchar
        description: The rule that turns those figures into the disposition.
