models:
  - name: frontier_fit
    description: >
      One row of packed tables: every fit's rate and parameters, the variants of the headline fits,
      surfaces for charts, and the decline by quarters since a level's debut.
