models:
  - name: revisions
    description: >
      One row per release and published figure that today's build moves, adds or withdraws.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [release, table_name, figure]}
    columns:
      - name: release
        data_type: varchar
        description: The release's name.
      - name: table_name
        data_type: varchar
        description: The table that holds the figure.
      - name: figure
        data_type: varchar
        description: The figure's key in that table.
      - name: released_value
        data_type: double
        description: What the release said. Null if the figure is new.
      - name: current_value
        data_type: double
        description: What today's build says. Null if it is withdrawn.
      - name: change
        data_type: double
        description: Today's value less the released one.
