seeds:
  - name: benchmarks
    description: >
      One row per benchmark. A row in the workspace's benchmarks.csv adds a benchmark, or overrides
      the cells that it fills. The floors, ceilings, domains and membership of ECI follow Epoch AI.
    config:
      meta: {extensible: true}
      column_types:
        benchmark: varchar
        title: varchar
        spellings: varchar
        run_spellings: varchar
        guess_floor: double
        ceiling: double
        domain: varchar
        in_eci: boolean
        succeeded_by: varchar
    columns:
      - name: benchmark
        description: The name used in every table; for Epoch's benchmarks, its file name in the hub.
      - name: title
        description: The name for people. It is matched too.
      - name: spellings
        description: Other names, separated by `|`. Case, spaces and punctuation never matter.
      - name: run_spellings
        description: Short labels that are matched in runs only, being too vague for scores.
      - name: guess_floor
        description: The score that guessing gets.
      - name: ceiling
        description: The highest score that can be reached.
      - name: domain
        description: The domain versions of ECI that use the benchmark, separated by `|`.
      - name: in_eci
        description: Whether the general ECI uses the benchmark.
      - name: succeeded_by
        description: A later edition. ECI drops a model's score here if it has one there.
