sources:
  - name: stored
    description: >
      The five kinds as stored in Parquet: the embedded snapshot and the workspace's imports together.
      Their columns are declared in `inferdex.kinds`.
    tables:
      - name: prices
        description: One row per listed price, tier and capture.
      - name: scores
        description: One row per benchmark score or published rating.
      - name: battles
        description: One row per pairwise vote, or per count of identical votes.
      - name: runs
        description: One row per model, benchmark and budget, with accuracy and cost per task.
      - name: requests
        description: One row per model call, or per sum of calls.
