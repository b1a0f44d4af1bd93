models:
  - name: index_specs
    description: >
      One row per index and unit, with all of its settings. Add or change one in
      `index_variants.csv`.
    config: {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [spec, unit]}
    columns:
      - name: spec
        data_type: varchar
        description: The index's name.
      - name: unit
        data_type: varchar
        description: >
          `token` or `task`.
      - name: based_on
        data_type: varchar
        description: The spec that this one varies. Null for the headline.
      - name: description
        data_type: varchar
        description: What sets this spec apart.
        constraints: [{type: not_null}]
      - name: source
        data_type: varchar
        description: >
          The price panel's source. A spec whose `based_on` does not exist has none, which fails the
          build.
        constraints: [{type: not_null}]
      - name: sample
        data_type: varchar
        description: >
          `model` (the maker's price, or else the median over hosts), `maker` (makers' prices only)
          or `endpoint` (every one).
        constraints: [{type: not_null}, {type: check, expression: "sample in ('model', 'maker', 'endpoint')"}]
      - name: input_ratio
        data_type: double
        description: Input tokens per output token in the blended price.
        constraints: [{type: not_null}, {type: check, expression: "input_ratio between 0 and 1e6"}]
      - name: scale
        data_type: varchar
        description: The scale of `capability` that measures quality.
        constraints: [{type: not_null}]
      - name: theta_variant
        data_type: varchar
        description: >
          The fit of theta: `published`, `without_flagged`, `strict_anchors` or `half_squeeze`.
        constraints: [{type: not_null}]
      - name: max_relative_se
        data_type: double
        description: >
          A variant is left out if its standard error is more than this times the scale's standard
          deviation.
        constraints: [{type: not_null}]
      - name: max_age_months
        data_type: double
        description: A model is left out once it is older than this.
        constraints: [{type: not_null}]
      - name: max_listing_lag_months
        data_type: double
        description: A model is left out if the source first priced it more than this long after its release.
        constraints: [{type: not_null}]
      - name: from_month
        data_type: date
        description: Earlier prices are left out.
        constraints: [{type: not_null}]
      - name: correction
        data_type: varchar
        description: >
          For error in quality: `none`, `plausible_values` (theta only) or `error_variance` (taken
          off the sum of squares).
        constraints: [{type: not_null}, {type: check, expression: "correction in ('none', 'error_variance') or (correction = 'plausible_values' and scale = 'theta')"}]
      - name: window_months
        data_type: bigint
        description: Calendar months in each rolling window.
        constraints: [{type: not_null}, {type: check, expression: "window_months >= 2"}]
      - name: splice
        data_type: varchar
        description: >
          How windows are joined: `movement`, `window`, `half` or `mean`.
        constraints: [{type: not_null}, {type: check, expression: "splice in ('movement', 'window', 'half', 'mean')"}]
      - name: provider_effects
        data_type: boolean
        description: Whether each provider has a fixed effect; in a sample of models, each maker.
        constraints: [{type: not_null}]
      - name: all_estimators
        data_type: boolean
        description: >
          Whether GEKS-Jevons, the time-product dummy and double imputation are fitted too.
        constraints: [{type: not_null}]
      - name: sample_id
        data_type: bigint
        description: The spec's rows in `work.index_rows`.
        constraints: [{type: not_null}]
      - name: market
        data_type: varchar
        description: >
          Specs on one market share their resamples, so their differences have intervals.
        constraints: [{type: not_null}]
