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

on-run-end: "{{ store_descriptions() }}"

seeds:
  inferdex:
    +schema: seeds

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
