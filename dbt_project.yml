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

seeds:
  inferdex:
    +schema: seeds

# Every assumption, stated once. A workspace overrides any of them in inferdex.toml.
vars:
  # Seed of every random draw: plausible values, bootstraps and samples.
  seed: 20270102
