"""The cost distribution of tasks that a configuration has not run, and that forecast's score."""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from inferdex.estimators.workloads.bootstrap import MIN_TASKS, Floats, Ints
from inferdex.estimators.workloads.cost_model import LEVELS, Trials, fit_cost_model

FOLDS = 5
MAX_TASKS = 20_000
TWO_WAY_STEPS = 20
LEVEL_COLUMNS = [f"p{100 * level:.0f}_usd" for level in LEVELS]
FORECAST_SCHEMA = pl.Schema(
    {
        **dict.fromkeys(["workload", "configuration", "task"], pl.String()),
        **dict.fromkeys(LEVEL_COLUMNS, pl.Float64()),
    }
)
SCORE_SCHEMA = pl.Schema(
    {
        **dict.fromkeys(["workload", "method"], pl.String()),
        "trials": pl.Int64(),
        **dict.fromkeys(["coverage_90", "coverage_50", "pinball_log", "pinball_usd"], pl.Float64()),
    }
)

Predictor = Callable[[Ints, Ints], Floats]


def forecast_costs(trials: pl.DataFrame, *, seed: int) -> dict[str, pl.DataFrame]:
    """`forecasts` of one trial's cost on each task not yet run, and cross-validated `scores`.

    `trials` has workload, configuration, task and cost_usd. A configuration needs MIN_TASKS tasks
    that another has also run. A workload's MAX_TASKS most widely run tasks are used.
    """
    forecasts, scores = [FORECAST_SCHEMA.to_frame()], []
    for (workload,), rows in _usable(trials).group_by("workload", maintain_order=True):
        tasks, names = rows["task"].unique().sort(), rows["configuration"].unique().sort()
        if len(names) < 2:
            continue
        task, configuration = (
            rows[key].rank("dense").to_numpy().astype(np.intp) - 1
            for key in ("task", "configuration")
        )
        seen = Trials(task, configuration, rows["log_cost"].to_numpy(), (len(tasks), len(names)))
        scores += [(workload, *row) for row in cross_validate(seen, seed=seed)]
        task, configuration = np.nonzero(seen.cell_sums() == 0)
        if len(task):
            costs = np.exp(fit_cost_model(seen).log_quantiles(task, configuration))
            keys = pl.DataFrame({"configuration": names[configuration], "task": tasks[task]})
            forecasts.append(
                keys.select(pl.lit(workload).alias("workload"), pl.all()).hstack(
                    pl.DataFrame(costs, LEVEL_COLUMNS, orient="row")
                )
            )
    return {
        "forecasts": pl.concat(forecasts),
        "scores": pl.DataFrame(scores, SCORE_SCHEMA, orient="row"),
    }


def _usable(trials: pl.DataFrame) -> pl.DataFrame:
    priced = trials.lazy().filter(pl.col("cost_usd") > 0)
    cells = (
        priced.select("workload", "configuration", "task")
        .unique()
        .with_columns(runners=pl.len().over("workload", "task").cast(pl.Int64))
        .filter(pl.struct(-pl.col("runners"), "task").rank("dense").over("workload") <= MAX_TASKS)
        .filter((pl.col("runners") > 1).sum().over("workload", "configuration") >= MIN_TASKS)
    )
    keys = ["workload", "configuration", "task"]
    return (
        priced.join(cells, on=keys, how="semi")
        .select(*keys, log_cost=pl.col("cost_usd").cast(pl.Float64).log())
        .sort(*keys, "log_cost")
        .collect()
    )


def _factor_model(trials: Trials) -> Predictor:
    return fit_cost_model(trials).log_quantiles


def _two_way(trials: Trials) -> Predictor:
    """Least squares of log cost on configuration and task, with each configuration's residuals."""
    counts, sums = trials.cell_sums(), trials.cell_sums(trials.log_cost)
    by_task, by_configuration = (np.maximum(counts.sum(axis=axis), 1) for axis in (1, 0))
    task_sums, configuration_sums = sums.sum(axis=1), sums.sum(axis=0)
    task_effect = np.zeros(len(counts))
    for _ in range(TWO_WAY_STEPS):
        level = (configuration_sums - task_effect @ counts) / by_configuration
        task_effect = (task_sums - counts @ level) / by_task
    residuals = trials.log_cost - level[trials.configuration] - task_effect[trials.task]
    quantiles = level[:, None] + trials.quantiles_by_configuration(residuals)
    return lambda task, configuration: quantiles[configuration] + task_effect[task, None]


def _pooled(trials: Trials) -> Predictor:
    """A configuration's distribution over its other tasks."""
    quantiles = trials.quantiles_by_configuration(trials.log_cost)
    return lambda task, configuration: quantiles[configuration]


METHODS = {"factor_model": _factor_model, "two_way": _two_way, "pooled": _pooled}


def cross_validate(trials: Trials, *, seed: int) -> Iterator[tuple[str | int | float, ...]]:
    """Score each method on held-out (configuration, task) cells, all of a cell's trials at once."""
    cell = trials.task * trials.shape[1] + trials.configuration
    cells, cell_of_trial = np.unique(cell, return_inverse=True)
    fold = (np.random.default_rng(seed).permutation(len(cells)) % FOLDS)[cell_of_trial]
    actual = trials.log_cost[:, None]
    for method, fit in METHODS.items():
        predicted = np.empty((len(cell), len(LEVELS)))
        for is_held in (fold == each for each in range(FOLDS)):
            predict = fit(trials.where(~is_held))
            predicted[is_held] = predict(trials.task[is_held], trials.configuration[is_held])
        coverage = (actual >= predicted[:, :2] - 1e-9) & (actual <= predicted[:, :2:-1] + 1e-9)
        yield (
            method,
            len(cell),
            *coverage.mean(axis=0),
            _pinball(actual - predicted),
            _pinball(np.exp(actual) - np.exp(predicted)),
        )


def _pinball(errors: Floats) -> float:
    return float((errors * (LEVELS - (errors < 0))).mean())
