sources:
  - name: released
    description: What each release of the workspace published, as `inferdex.storage.releases` reads it.
    tables:
      - name: releases
      - name: headline
      - name: index_rates
      - name: index_series
      - name: index_sample
      - name: unrevised_index
      - name: capability
      - name: frontier_rates
      - name: price_panel
      - name: scores
      - name: input_files
      - name: build_settings
