models:
  - name: item_fit
    description: >
      One row of packed tables: the two-parameter logistic model of each graded workload.
    config:
      tags: [usage]
