models:
  - name: revision_causes
    description: One row per release and input that differs from it in today's build.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [release, cause, subject]}
    columns:
      - name: release
        data_type: varchar
        description: The release's name.
      - name: cause
        data_type: varchar
        description: >
          A `new`, `corrected` or `withdrawn` `model`, `price`, `score` or `file` (of runs, votes, ratings
          or graded requests), or a `changed setting`.
          Settings take in reference tables and library versions.
      - name: subject
        data_type: varchar
        description: The model of the headline's sample, the panel row, the score, the file or the setting.
      - name: released_value
        data_type: varchar
        description: What the release used. Null if it had none.
      - name: current_value
        data_type: varchar
        description: What today's build uses. Null if it has none.
