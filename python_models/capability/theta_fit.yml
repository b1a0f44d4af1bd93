models:
  - name: theta_fit
    description: >
      One row of packed tables, from the public scores alone: theta in each variant, the benchmarks'
      parameters, plausible values and the tests of differential functioning.
    config:
      meta:
        reference_benchmark: "{{ var('reference_benchmark') }}"
        score_squeeze: "{{ var('score_squeeze') }}"
        dif_min_group: "{{ var('dif_min_group') }}"
        dif_alpha: "{{ var('dif_alpha') }}"
        dif_evaluator: "{{ var('dif_evaluator') }}"
        plausible_value_draws: "{{ var('plausible_value_draws') }}"
        seed: "{{ var('seed') }}"
