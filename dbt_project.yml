name: inferdex
profile: inferdex
require-dbt-version: ">=1.11.0"

model-paths: [models, python_models]

flags:
  send_anonymous_usage_stats: false

# Public tables sit in schema `main`; everything else is a working table in `work`.
models:
  inferdex:
    +materialized: table
    +schema: work
    # Ungraded requests cannot change these, so a build after importing only those skips them.
    prices: {+tags: market}
    capability: {+tags: market}
    price_index: {+tags: market}
    frontier: {+tags: market}
    releases: {+tags: market}

on-run-end: "{{ store_descriptions() }}"

seeds:
  inferdex:
    +schema: seeds
    # Or a seed that gains a column fails against the table of an earlier build.
    +full_refresh: true

# Every assumption, stated once. A workspace overrides any of them in inferdex.toml.
vars:
  # Seed of every random draw: plausible values, bootstraps and samples.
  seed: 20270102

  # Requests
  # Workloads are compared at the list prices of this date. Null: each workload's last request.
  price_date: null

  # Vintage
  # Use only what was known by the end of this date. Null: everything.
  as_of: null

  # Crosswalk
  # An undated name means its family's first snapshot, unless it was on sale this many days earlier.
  snapshot_lead_days: 45
  # A dated name means the undated scored model that was released within this many days of the date.
  snapshot_release_days: 14

  # Price panel
  # Let the user's own prices into the market panel, as the source `own`.
  own_prices_in_market: false
  # The panel starts in a source's first month with this many providers. Earlier months are a prologue.
  panel_start_providers: 3
  # A price outside these bounds, in US dollars per million tokens, is a unit slip.
  lowest_plausible_price: 0.0005
  highest_plausible_price: 2000.0
  # So is a price this many times above or below the model's usual price.
  unit_slip_ratio: 100.0
  # Only a move of more than this factor can be a false jump. An 80% cut is a factor of 5.
  false_jump_ratio: 6.0
  # A jump that is undone within this many months is false.
  false_jump_months: 6
  # Entries or exits of at least this share of a catalogue in one month are marked as bulk changes.
  bulk_change_share: 0.1
  # LiteLLM and OpenRouter agree when both prices are within this share of each other.
  price_agreement_tolerance: 0.01
  # The share of panel rows drawn for checking against the sources.
  price_sample_share: 0.05

  # Capability: theta
  # Scores are kept this far from 0 and 1, where the logit has no value.
  score_squeeze: 0.001
  # An anchor has enough scores from models released before this date, and enough from it on...
  anchor_boundary_date: "2024-07-01"
  anchor_min_cells: 10
  # ...and at least this standard deviation among the later scores.
  anchor_min_spread: 0.1
  # The count that the `strict_anchors` refit asks for instead.
  strict_anchor_min_cells: 20
  # This anchor has slope 1 and difficulty 0. If it is no anchor, the one with most scores stands in.
  reference_benchmark: gpqa_diamond
  # Draws of theta per model, which carry its error into the price index.
  plausible_value_draws: 20

  # Capability: ECI
  # The models at 130 and at 150, without any effort suffix.
  eci_low_anchor: claude-3-5-sonnet-20240620
  eci_high_anchor: gpt-5-2025-08-07
  # This benchmark's slope is 1 before rescaling. If it is absent, the one with most models stands in.
  eci_reference_benchmark: wino_grande_external
  # Models released before this date are left out.
  eci_first_release_date: "2023-01-01"
  # Benchmarks that a model needs for the general index, and for a domain version.
  eci_min_benchmarks: 4
  eci_domain_min_benchmarks: 3
  # Resamples for ECI's intervals and for the ranges of theta's ranks.
  capability_bootstrap_draws: 500

  # Capability: audit
  # Differential functioning is tested where both groups have this many scores, at this level...
  dif_min_group: 15
  dif_alpha: 0.05
  # ...and again among the scores of this evaluator alone.
  dif_evaluator: epoch
  # Frontier models are those at or above this quantile of theta among the models released so far.
  frontier_theta_quantile: 0.9
  # A benchmark is saturated when half of its frontier scores are this close to its ceiling...
  saturation_margin: 0.05
  saturation_narrow_margin: 0.02
  saturation_wide_margin: 0.1
  # ...and there are at least this many of them.
  saturation_min_cells: 3
  # It separates the best models while their scores' interquartile range is at least this.
  separation_min_spread: 0.05
  # Two rankings agree at this Spearman correlation or more, over at least this many models.
  audit_min_correlation: 0.7
  audit_min_models: 20
  # Theta is precise enough to use where one minus the share of its variance due to error is this.
  audit_min_reliability: 0.9

  # Cost frontiers
  # Levels of accuracy or cost in a grid, and its dates a year: one about every 13 days.
  frontier_grid_levels: 100
  frontier_grid_dates_per_year: 28
  # The model-free rate compares the frontier with itself this many years later.
  frontier_horizon_years: 0.25
  # A frontier with fewer models than this has no rate.
  frontier_min_models: 3
  # Time zero of the Box-Tidwell form: the day that GPT-3's API opened to all.
  frontier_time_origin: "2021-11-18"
  # Budgets double from this many output tokens until every attempt fits.
  frontier_first_budget_tokens: 64
  # Each benchmark's scores are joined to this catalogue's prices. Theta is joined to every one.
  frontier_price_source: litellm
  # A benchmark needs this many priced models for a frontier of price per token.
  frontier_min_priced_models: 40
  # Its rates end this many months after the release of the newest model that it has scored.
  frontier_stale_months: 6
  # A model's theta needs this many benchmarks to set a record.
  frontier_min_theta_benchmarks: 3
  # The share of input in the tokens that are priced.
  frontier_input_share: 0.75

  # Price index. What differs between indices is in seeds/price_index/index_variants.csv.
  # Resamples of the endpoints, behind every interval.
  index_bootstrap_draws: 4000
  # A window's regression needs this many endpoints.
  index_min_endpoints: 10
  # A rolling index gives a yearly rate once it covers this many months beyond its base.
  index_min_months: 6
  # Two adjacent months are compared only if their ranges of quality overlap by this share.
  index_min_overlap: 0.5
  # A maker's or a capability band's index needs this many models on sale in each month.
  index_min_segment_endpoints: 5
  # The suite whose tokens per task are used. Blank: the one that covers most priced models.
  task_suite: ""
  # The per-task index starts in the first month with this many priced and measured variants.
  task_min_models: 20
  # Units are compared at the longest window whose two series share this many months.
  divergence_min_months: 12
  # A frontier joins the headline's bridge if it covers this share of the bridge's period.
  bridge_min_coverage: 0.8

  # Workloads
  # Resamples of a workload's tasks, behind each interval and each probability of reversal.
  workload_bootstrap_draws: 2000
  # A task counts as answered correctly when its mean score is at least this.
  correct_score: 0.5
  # The gap between two configurations is attributed at the mean, the median and this quantile.
  tail_quantile: 0.95
  # To be ranked, a configuration must have run this share of its workload's common tasks.
  min_task_coverage: 0.8
  # Runs that a configuration needs for the elasticity of its cost in turns.
  min_elasticity_runs: 10
