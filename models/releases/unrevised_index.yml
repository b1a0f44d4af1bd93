models:
  - name: unrevised_index
    description: >
      One row per month of a headline series that is never revised: the last release's levels,
      extended by today's newer movements.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [estimator, month]}
    columns:
      - name: estimator
        data_type: varchar
        description: >
          `matched`, or `rolling` for the quality-adjusted index.
      - name: month
        data_type: date
        description: The month.
      - name: level
        data_type: double
        description: The index, on the base of the first release.
        constraints: [{type: not_null}, {type: check, expression: isfinite(level)}]
      - name: first_release
        data_type: varchar
        description: The release that first published this level. Null if none has yet.
