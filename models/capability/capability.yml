models:
  - name: capability
    description: One row per scale and model. Values compare within a scale only.
    config:
      schema: main
      contract: {enforced: true}
    constraints:
      - {type: primary_key, columns: [scale, model_id]}
      - {type: check, expression: "isfinite(value)"}
    columns:
      - name: scale
        data_type: varchar
        description: >
          `theta`, `eci`, `eci_` and a domain, or the name of an Arena board or a composite.
      - name: model_id
        data_type: varchar
        description: >
          The model, as in `crosswalk`; a name that matches none stands for itself. All of a
          model's efforts share one ECI.
      - name: value
        data_type: double
        description: >
          The model's place on the scale; higher is better. Null if the data cannot support one.
      - name: se
        data_type: double
        description: Its standard error. Null where the method gives none, as for ECI's two anchors.
      - name: low
        data_type: double
        description: The lower end of its 95% interval. Null where the method gives none.
      - name: high
        data_type: double
        description: The upper end of its 95% interval. Null where the method gives none.
      - name: reason
        data_type: varchar
        description: Why there is no value. Null if there is one.
      - name: n_benchmarks
        data_type: bigint
        description: Distinct benchmarks behind the value. Null where it does not apply.
      - name: is_own
        data_type: boolean
        description: >
          Placed by the user's own scores or graded requests, against frozen public parameters.
      - name: name
        data_type: varchar
        description: The model as the scale's source spells it.
