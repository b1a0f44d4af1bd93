models:
  - name: audit_fit
    description: >
      One row of packed tables: provenance, dimensionality and the structure of theta's errors, and
      the range of each model's rank.
    config:
      meta:
        score_squeeze: "{{ var('score_squeeze') }}"
        capability_bootstrap_draws: "{{ var('capability_bootstrap_draws') }}"
        seed: "{{ var('seed') }}"
