models:
  - name: headline
    description: >
      One row per measure of how fast AI gets cheaper. The rows with a step are the bridge: on one
      period, each answers its own question.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [measure, unit]}
    columns:
      - name: step
        data_type: bigint
        description: The measure's place in the bridge. Null for the rows beside it.
      - name: measure
        data_type: varchar
        description: What is measured.
      - name: unit
        data_type: varchar
        description: >
          What the price is of: a `token` or a `task`.
      - name: rate
        data_type: double
        description: Log points a year; negative is cheaper. Null with a reason.
      - name: low
        data_type: double
        description: The low end of the range that `range_kind` names.
      - name: high
        data_type: double
        description: Its high end.
      - name: range_kind
        data_type: varchar
        description: >
          `95% bootstrap`, or `leave one model out`, which is a sensitivity range and no confidence
          interval.
        constraints: [{type: not_null}]
      - name: yearly_change
        data_type: double
        description: >
          The rate as a share: -0.5 is a halving each year. Null for the wedge.
      - name: change_from_previous
        data_type: double
        description: What this step adds to the one before, in log points a year.
      - name: first_month
        data_type: date
        description: The base month.
      - name: last_month
        data_type: date
        description: The last month.
      - name: source
        data_type: varchar
        description: The price source or the dataset of runs.
      - name: question
        data_type: varchar
        description: The question that the measure answers.
        constraints: [{type: not_null}]
      - name: reason
        data_type: varchar
        description: Why there is no rate.
