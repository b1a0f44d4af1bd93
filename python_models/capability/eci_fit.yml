models:
  - name: eci_fit
    description: >
      One row of packed tables, from the public scores alone: ECI and its domain versions by model,
      and the benchmarks' parameters.
    config:
      meta:
        eci_reference_benchmark: "{{ var('eci_reference_benchmark') }}"
        eci_domain_min_benchmarks: "{{ var('eci_domain_min_benchmarks') }}"
        capability_bootstrap_draws: "{{ var('capability_bootstrap_draws') }}"
        seed: "{{ var('seed') }}"
