models:
  - name: own_fit
    description: >
      One row of packed tables: the user's own models and benchmarks on both scales, against the
      frozen public parameters.
    config:
      meta:
        score_squeeze: "{{ var('score_squeeze') }}"
        eci_min_benchmarks: "{{ var('eci_min_benchmarks') }}"
        capability_bootstrap_draws: "{{ var('capability_bootstrap_draws') }}"
        seed: "{{ var('seed') }}"
