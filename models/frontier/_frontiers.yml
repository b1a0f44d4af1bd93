models:
  - name: frontier_runs
    description: >
      One row per run that a frontier could use, with the reason if it does not. A run is a model's
      score and cost at one effort and budget, or its score and a new lowest list price.
    config: &public {schema: main, contract: {enforced: true}}
    constraints:
      - {type: primary_key, columns: [run_id]}
      - type: check
        expression: >
          excluded_reason is not null
          or (accuracy between 0 and 1 and cost_usd > 0 and isfinite(cost_usd))
    columns:
      - &run_id {name: run_id, data_type: bigint, description: The run's number in this build.}
      - &frontier_id {name: frontier_id, data_type: bigint, description: The frontier's number in this build.}
      - &dataset
        name: dataset
        data_type: varchar
        description: >
          Where the runs come from: a dataset of runs, `requests` for the user's graded requests, or
          a price catalogue. Frontiers never pool two.
      - &benchmark {name: benchmark, data_type: varchar, description: "The benchmark, or `theta` for the capability scale."}
      - &unit {name: unit, data_type: varchar, description: "`task` if costs are per task, `token` if they are per million tokens."}
      - &model {name: model, data_type: varchar, description: The model.}
      - &effort {name: effort, data_type: varchar, description: The reasoning effort or other setting. Null if none is given.}
      - &budget_tokens {name: budget_tokens, data_type: bigint, description: The cap on output tokens per task. Null if there is none.}
      - &provider {name: provider, data_type: varchar, description: Whose price the cost is. Null if unknown.}
      - name: available_from
        data_type: date
        description: The day from which the run counts; the model's release, or when its price was seen.
      - name: seen_until
        data_type: date
        description: The last day on which a catalogue listed the model. Null for costs per task.
      - &score {name: score, data_type: double, description: "The score as measured, from 0 to 1. For theta, the logistic of theta."}
      - {name: guess_floor, data_type: double, description: The score that guessing gets.}
      - &accuracy {name: accuracy, data_type: double, description: "The share of the way from the guess floor to a perfect score. For theta, its logit is theta."}
      - &cost_usd {name: cost_usd, data_type: double, description: "US dollars per task, or per million tokens."}
      - {name: n_samples, data_type: bigint, description: Attempts behind the score. Null if unknown.}
      - {name: is_own, data_type: boolean, description: Whether the user imported the run or its requests.}
      - {name: origin, data_type: varchar, description: The file or table that the run came from.}
      - {name: excluded_reason, data_type: varchar, description: Why no frontier uses the run. Null if one does.}

  - name: frontiers
    description: One row per dataset, benchmark and unit, with the ranges that fix its grids.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, benchmark, unit]}
    columns:
      - *frontier_id
      - *dataset
      - *benchmark
      - *unit
      - {name: title, data_type: varchar, description: The benchmark's name for people.}
      - {name: is_own, data_type: boolean, description: Whether any of its runs are the user's.}
      - {name: n_runs, data_type: bigint, description: Runs used.}
      - {name: n_excluded_runs, data_type: bigint, description: Runs that `frontier_runs` lists with a reason.}
      - &n_models {name: n_models, data_type: bigint, description: Models among the runs used.}
      - &first_date {name: first_date, data_type: date, description: The day of the first run used. Null if there is none.}
      - &last_date {name: last_date, data_type: date, description: "The day of the last run used, or of the last price seen."}
      - {name: lowest_accuracy, data_type: double, description: The least accuracy above 0.}
      - {name: highest_accuracy, data_type: double, description: The greatest accuracy.}
      - {name: lowest_cost_usd, data_type: double, description: The cost of the cheapest run.}
      - {name: highest_cost_usd, data_type: double, description: The cost of the dearest run.}
      - {name: interior_first_date, data_type: date, description: The first day among runs with accuracy strictly between 0 and 1.}
      - {name: interior_last_date, data_type: date, description: The last day among those runs.}
      - {name: interior_highest_accuracy, data_type: double, description: The greatest accuracy among those runs.}
      - {name: default_grid, data_type: varchar, description: The grid over which its rates are averaged.}
      - {name: reason, data_type: varchar, description: Why it has no rates at all. Null if it may have some.}

  - name: frontier_corners
    description: >
      One row per run that was ever on its frontier. The rows valid on a day are that day's
      staircase. Read up, it gives the cheapest cost of an accuracy; read across, the best accuracy
      within a cost.
    config: *public
    constraints:
      - {type: primary_key, columns: [run_id]}
      - {type: check, expression: valid_to > valid_from}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - *run_id
      - *model
      - *effort
      - *budget_tokens
      - *provider
      - *score
      - *accuracy
      - *cost_usd
      - &valid_from {name: valid_from, data_type: date, description: The first day on which the run held its place.}
      - &valid_to {name: valid_to, data_type: date, description: The day on which another run took it (exclusive). Null while it holds.}

  - name: frontier_changes
    description: >
      One row per frontier, variant and grid date, with the change in the cheapest cost over the
      next quarter. The model-free rate over any span is the mean of `rate` weighted by `n_levels`.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, benchmark, unit, variant_kind, variant, start_date]}
      - {type: check, expression: isfinite(rate) and n_levels > 0}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - &variant_kind
        name: variant_kind
        data_type: varchar
        description: >
          `default` for the estimate itself, `grid` for each of the four grids, and `left_out` for
          the estimate without one model that held a record.
      - &variant {name: variant, data_type: varchar, description: "The grid, or the model left out."}
      - {name: start_date, data_type: date, description: The grid date.}
      - {name: end_date, data_type: date, description: "The day one quarter, or `frontier_horizon_years`, later."}
      - {name: n_levels, data_type: bigint, description: Levels of the grid that had been reached on the start date.}
      - &rate {name: rate, data_type: double, description: "Change in the log cost of a fixed accuracy, per year. Negative is cheaper."}

  - name: frontier_sensitivity
    description: One row per frontier, headline estimator and variant of it.
    config: *public
    constraints:
      - {type: unique, columns: [dataset, benchmark, unit, estimator, form, variant_kind, variant]}
      - {type: check, expression: isfinite(rate)}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - &estimator
        name: estimator
        data_type: varchar
        description: >
          `model_free`, or the side (`cost` or `accuracy`) and the model: `grid`, `envelope` and
          `all` are Models 1 to 3, and `sfa` and `sfa_varying` the stochastic frontiers.
      - &form {name: form, data_type: varchar, description: "`linear`, `quadratic` or `box_tidwell`. Null if model-free."}
      - *variant_kind
      - *variant
      - *rate
      - &quarterly_decline {name: quarterly_decline, data_type: double, description: The share by which that cost falls in a quarter; 0.47 is 47%.}
      - &n_points {name: n_points, data_type: bigint, description: Grid points or runs behind the rate.}

  - name: frontier_rates
    description: >
      One row per frontier, estimator and form: how fast the cost of a fixed accuracy falls. The
      ranges show sensitivity, and are not confidence intervals.
    config: *public
    constraints:
      - {type: unique, columns: [dataset, benchmark, unit, estimator, form]}
      - &rate_or_reason {type: check, expression: (rate is null) = (reason is not null) and isfinite(rate) is not false}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - *estimator
      - *form
      - *quarterly_decline
      - &low {name: low, data_type: double, description: The least quarterly decline with any one model left out. Null except for headline estimators.}
      - &high {name: high, data_type: double, description: The greatest quarterly decline with any one model left out.}
      - &most_influential_model {name: most_influential_model, data_type: varchar, description: The model whose absence moves the rate most. Null if none does.}
      - &grid_low {name: grid_low, data_type: double, description: The least quarterly decline over the four grids.}
      - &grid_high {name: grid_high, data_type: double, description: The greatest quarterly decline over the four grids.}
      - *rate
      - &yearly_factor {name: yearly_factor, data_type: double, description: How many times cheaper after a year.}
      - *first_date
      - *last_date
      - *n_models
      - *n_points
      - &reason {name: reason, data_type: varchar, description: Why there is no rate. Null if there is one.}
