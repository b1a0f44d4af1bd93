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
      - name: observed_until
        data_type: date
        description: >
          The last day on which a catalogue listed the model, but at most `frontier_stale_months`
          after the benchmark's newest model came out. Null for costs per task.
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
      - &last_date {name: last_date, data_type: date, description: "Where the rates end: the last run, or for list prices the last `observed_until`."}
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
      - {type: check, expression: (rate is null) = (reason is not null) and isfinite(rate) is not false}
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

  - name: frontier_averages
    description: >
      One row per dataset, unit, estimator and form: the mean rate in logs over the benchmarks that
      have one. Theta is not among them. A model that is left out leaves every benchmark at once.
    config: *public
    constraints:
      - {type: unique, columns: [dataset, unit, estimator, form]}
    columns:
      - *dataset
      - *unit
      - *estimator
      - *form
      - *quarterly_decline
      - *low
      - *high
      - *most_influential_model
      - *grid_low
      - *grid_high
      - *rate
      - *yearly_factor
      - *first_date
      - *last_date
      - &n_benchmarks {name: n_benchmarks, data_type: bigint, description: Benchmarks averaged.}

  - name: frontier_parameters
    description: >
      One row per fit that has a rate. `x` is the logit of accuracy on the cost side and log cost on
      the accuracy side. In the Box-Tidwell form, `x` and `t` stand for their transforms.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, benchmark, unit, estimator, form]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - *estimator
      - *form
      - {name: intercept, data_type: double, description: The constant.}
      - {name: b_x, data_type: double, description: The coefficient of x.}
      - {name: b_t, data_type: double, description: "The coefficient of t, in years since the time origin."}
      - {name: b_xx, data_type: double, description: The coefficient of x squared. Null unless quadratic.}
      - {name: b_tt, data_type: double, description: The coefficient of t squared. Null unless quadratic.}
      - {name: b_xt, data_type: double, description: The coefficient of x times t. Null if linear.}
      - {name: x_exponent, data_type: double, description: The Box-Cox exponent of exp(x). Null unless Box-Tidwell.}
      - {name: t_exponent, data_type: double, description: The Box-Cox exponent of t. Null unless Box-Tidwell.}
      - {name: t_centre, data_type: double, description: "The runs' mean t, which the linear and quadratic forms subtract from t."}
      - {name: inefficiency_scale, data_type: double, description: The half-normal scale of inefficiency at the mean t. Null unless a stochastic frontier found some.}
      - {name: inefficiency_trend, data_type: double, description: The yearly change in the log of that scale. Null unless it varies.}
      - {name: noise_sd, data_type: double, description: The standard deviation of noise in log cost. Null unless a stochastic cost frontier.}
      - {name: loss, data_type: double, description: "What was minimised, per point: squared error or negative log likelihood."}
      - {name: note, data_type: varchar, description: How the fit fell back to a simpler one. Null if it did not.}

  - name: frontier_since_debut
    description: >
      One row per frontier and number of quarters since a level was the state of the art, from the
      Box-Tidwell fit of Model 1. A null benchmark is the mean over those with the longest series.
    config: *public
    constraints:
      - {type: unique, columns: [dataset, benchmark, unit, quarters]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - {name: quarters, data_type: bigint, description: "Quarters since the level's debut, from 0 to 8."}
      - *rate
      - *quarterly_decline
      - {name: n_levels, data_type: bigint, description: Levels whose debut and later quarter both fall within the data.}
      - *n_benchmarks

  - name: frontier_surfaces
    description: >
      One row per frontier, side, month and level: the empirical frontier beside Model 1's smooth
      fit, in the Box-Tidwell form or else the linear one. Made for curves, surfaces and heat maps.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, benchmark, unit, side, day, level_step]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - {name: side, data_type: varchar, description: "`cost` is cost at a given accuracy; `accuracy` is accuracy within a given cost."}
      - *form
      - {name: day, data_type: date, description: "The first of a month, or the frontier's last day."}
      - &level_step {name: level_step, data_type: bigint, description: "The level's place in the grid, from 0."}
      - {name: accuracy, data_type: double, description: "The given accuracy, or the best within the cost. Null if no run was that cheap yet."}
      - {name: cost_usd, data_type: double, description: "The given cost, or the cheapest for the accuracy. Null if no run was that good yet, so that the fit extrapolates."}
      - {name: fitted_accuracy, data_type: double, description: The fit's accuracy. Null on the cost side.}
      - {name: fitted_cost_usd, data_type: double, description: The fit's cost. Null on the accuracy side.}
      - {name: rate, data_type: double, description: "The fit's yearly change in log cost at this point. Null on the accuracy side, or if too steep to mean anything."}
      - *quarterly_decline

  - name: frontier_staircases
    description: >
      One row per corner of a frontier on each 1 January, each 1 July and its last day.
    config: *public
    constraints:
      - {type: primary_key, columns: [day, run_id]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - {name: day, data_type: date, description: The day of the staircase.}
      - *run_id
      - *model
      - *effort
      - *budget_tokens
      - *provider
      - *score
      - *accuracy
      - *cost_usd

  - name: frontier_records
    description: One row per frontier, round level and run that was for a time the cheapest to reach it.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, benchmark, unit, level, valid_from]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - {name: level, data_type: double, description: "An accuracy above the guess floor, in steps of 0.05; or theta, in steps of 0.5."}
      - *valid_from
      - *valid_to
      - *run_id
      - *model
      - *effort
      - *budget_tokens
      - *provider
      - *score
      - *cost_usd
      - {name: times_cheaper_than_first, data_type: double, description: The cost at the level's debut over this cost.}

  - name: frontier_grids
    description: >
      One row per frontier, grid and point, for every fourth date and fifth level of the four rate
      grids. Each grid's rate is in `frontier_sensitivity`.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, benchmark, unit, grid, day, level_step]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - {name: grid, data_type: varchar, description: "Even in `accuracy` or in `logit`, and `clipped` to the state of the art or `scaled` under it."}
      - {name: day, data_type: date, description: The grid date.}
      - *level_step
      - *accuracy
      - {name: best_accuracy, data_type: double, description: The state of the art on the day.}

  - name: frontier_standings
    description: >
      One row per full run of the user's that beats guessing, and frontier of cost per task on the
      same benchmark, its own included. Datasets may differ in prompts and grading.
    config: *public
    constraints:
      - {type: primary_key, columns: [run_id, frontier_dataset]}
    columns:
      - *dataset
      - *benchmark
      - *unit
      - *run_id
      - *model
      - *effort
      - *provider
      - *score
      - *cost_usd
      - {name: frontier_dataset, data_type: varchar, description: The dataset whose frontier the run is placed on.}
      - {name: frontier_date, data_type: date, description: "That frontier's last day, on which the two are compared."}
      - {name: cheapest_model, data_type: varchar, description: The cheapest model with at least this score. Null if there is none.}
      - {name: cheapest_cost_usd, data_type: double, description: Its cost per task.}
      - {name: times_cheapest, data_type: double, description: The run's cost over that cost. Below 1 if the run is beyond the frontier.}
      - {name: beaten_on, data_type: date, description: The first day on which the score could be had for less. Null if it never could.}
      - {name: months_behind, data_type: double, description: Months from then to the frontier's last day; 0 if the run is unbeaten.}

  - name: frontier_comparison
    description: One row per dataset, unit and earlier technology, beside the average model-free rate.
    config: *public
    constraints:
      - {type: primary_key, columns: [dataset, unit, technology]}
    columns:
      - *dataset
      - *unit
      - {name: frontier_rate, data_type: double, description: The dataset's yearly change in log cost.}
      - {name: technology, data_type: varchar, description: The other technology.}
      - {name: first_year, data_type: integer, description: The first year of its price series.}
      - {name: last_year, data_type: integer, description: The last year.}
      - {name: rate, data_type: double, description: Its yearly change in log price.}
      - {name: times_faster, data_type: double, description: The first rate over the second.}

  - name: budget_curves
    description: >
      One row per graded workload of the user's, provider, model, effort and budget: the score and
      cost had each attempt been stopped at that many output tokens. Each task counts once.
    config: *public
    constraints:
      - {type: unique, columns: [workload, provider, model, effort, budget_tokens]}
      - {type: check, expression: score between 0 and 1}
    columns:
      - {name: workload, data_type: varchar, description: The workload as logged.}
      - {name: benchmark, data_type: varchar, description: "The benchmark that it names, or else the workload."}
      - *provider
      - *model
      - *effort
      - *budget_tokens
      - {name: score, data_type: double, description: "The mean score, with an attempt that was cut scoring the guess floor."}
      - {name: guess_floor, data_type: double, description: "The score that guessing gets, from the benchmarks seed; else 0."}
      - {name: cost_usd, data_type: double, description: Mean cost per task at the prices of the requests' own time. Null if unknown.}
      - {name: share_cut, data_type: double, description: The share of attempts that the budget stops.}
      - {name: n_tasks, data_type: bigint, description: Named tasks with a priced attempt.}
      - {name: n_samples, data_type: bigint, description: Priced attempts. The others are left out of both score and cost.}
      - {name: release_date, data_type: date, description: The model's release in the crosswalk. Null if unknown.}
      - {name: price_cut_on, data_type: date, description: "When the price paid replaced a dearer one, before which the run is on no frontier. Null if it never did."}
      - {name: uncut_reason, data_type: varchar, description: Why there is only the full run. Null if attempts can be cut.}
      - {name: excluded_reason, data_type: varchar, description: Why the curve cannot be compared with the others. Null if it can.}
