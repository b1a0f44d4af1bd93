models:
  - name: pair_fit
    description: >
      One row of packed tables about each pair's shared tasks: bootstrap intervals, mean usage by
      slice, and quantiles of cost.
    config:
      meta:
        workload_bootstrap_draws: "{{ var('workload_bootstrap_draws') }}"
        correct_score: "{{ var('correct_score') }}"
        tail_quantile: "{{ var('tail_quantile') }}"
        seed: "{{ var('seed') }}"
  - name: summary_fit
    description: >
      One row of packed tables about each configuration: means with intervals, quantiles of cost,
      and the bill for more tasks.
    config:
      meta:
        workload_bootstrap_draws: "{{ var('workload_bootstrap_draws') }}"
        seed: "{{ var('seed') }}"
  - name: forecast_fit
    description: "One row of packed tables: forecasts for tasks not yet run, and their scores."
    config:
      meta:
        seed: "{{ var('seed') }}"
