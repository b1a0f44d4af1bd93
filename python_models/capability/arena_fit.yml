models:
  - name: arena_fit
    description: >
      One row of packed tables: each board's Bradley-Terry ratings, and the effects of style.
