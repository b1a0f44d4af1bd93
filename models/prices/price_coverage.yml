models:
  - name: price_coverage
    description: >
      One row per source, provider and month, counting its endpoints by what is known of them.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [source, provider, month]}
      - type: check
        expression: n_endpoints = n_observed + n_not_captured + n_unpriced + n_quarantined + n_retired
    columns:
      - name: source
        data_type: varchar
        description: >
          The catalogue, such as `litellm` or `openrouter`. `own` is the user's prices, where a
          setting lets them in.
      - name: month
        data_type: date
        description: First day of the month.
      - name: provider
        data_type: varchar
        description: The seller, by its id in the providers seed, or else as the source spells it.
      - name: n_endpoints
        data_type: bigint
        description: Endpoints listed so far. The sum of the five counts below.
      - name: n_observed
        data_type: bigint
        description: Those with a price in `price_panel`.
      - name: n_not_captured
        data_type: bigint
        description: Those not retired, in a month with no usable capture.
      - name: n_unpriced
        data_type: bigint
        description: Those listed with no paid price in US dollars.
      - name: n_quarantined
        data_type: bigint
        description: Those whose price is in `price_quarantine`.
      - name: n_retired
        data_type: bigint
        description: Those no longer listed, or listed past their retirement date.
      - name: observed_share
        data_type: double
        description: The share observed of those not retired. Null if all are retired.
      - name: is_prologue
        data_type: boolean
        description: >
          Whether the month comes before the source's first with `panel_start_providers` providers.
