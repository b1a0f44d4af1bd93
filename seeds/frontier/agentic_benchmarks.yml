seeds:
  - name: agentic_benchmarks
    description: >
      One row per benchmark whose tasks take several model calls (model-labelled). Its attempts are
      cut to a budget only where the log has a row for each call. The workspace's
      agentic_benchmarks.csv adds more.
    config:
      meta: {extensible: true}
      column_types: {benchmark: varchar}
    columns:
      - {name: benchmark, description: "The benchmark or workload, in any spelling that `benchmarks` knows."}
