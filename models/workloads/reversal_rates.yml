models:
  - name: reversal_rates
    description: >
      One row per workload and statistic of cost, and one per statistic for all workloads pooled.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: unique, columns: [workload, statistic]}
    columns:
      - {name: workload, data_type: varchar, description: The group of tasks. Null for all pairs of all workloads.}
      - {name: statistic, data_type: varchar, description: "`mean`, or a quantile such as `p50`."}
      - {name: quantile, data_type: double, description: That quantile as a share. Null for the mean.}
      - {name: pairs, data_type: bigint, description: Pairs that share a task and differ in listed price.}
      - {name: reversed_pairs, data_type: bigint, description: Those in which the cheaper-listed one costs more.}
      - {name: reversal_rate, data_type: double, description: Their share of the pairs.}
      - {name: sure_reversed_pairs, data_type: bigint, description: "Those with `p_reversed` of 0.975 or more. Null for quantiles, and if no pair has a probability."}
      - {name: median_reversed_ratio, data_type: double, description: The median cost ratio of the reversed pairs. Null if there are none.}
      - {name: max_reversed_ratio, data_type: double, description: The largest.}
