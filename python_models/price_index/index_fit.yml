models:
  - name: index_fit
    description: One row of packed tables, with every spec's rates, series, windows and comparisons.
    config:
      meta:
        index_bootstrap_draws: "{{ var('index_bootstrap_draws') }}"
        seed: "{{ var('seed') }}"
        index_min_endpoints: "{{ var('index_min_endpoints') }}"
        index_min_segment_endpoints: "{{ var('index_min_segment_endpoints') }}"
        index_min_months: "{{ var('index_min_months') }}"
        index_min_overlap: "{{ var('index_min_overlap') }}"
