"""Each configuration's own cost, accuracy and cost per correct answer, with intervals."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import sqrt

import numpy as np
import polars as pl

from inferdex.estimators.workloads.bills import bill_quantiles
from inferdex.estimators.workloads.bootstrap import (
    INTERVAL,
    MAX_BLOCKS,
    MIN_TASKS,
    Floats,
    TaskBootstrap,
    ratio_interval,
)
from inferdex.estimators.workloads.quantiles import QUANTILES, sorted_quantiles

KEY = dict.fromkeys(["workload", "configuration"], pl.String())
ESTIMATES = [
    *("cost_usd", "cost_usd_low", "cost_usd_high"),
    *("accuracy", "accuracy_low", "accuracy_high"),
    *("usd_per_correct", "usd_per_correct_low", "usd_per_correct_high"),
]
SUMMARY_SCHEMA = pl.Schema({**KEY, "units": pl.Int64(), **dict.fromkeys(ESTIMATES, pl.Float64())})
QUANTILE_SCHEMA = pl.Schema({**KEY, "quantile": pl.Float64(), "cost_usd": pl.Float64()})
BILL_SIZES = (10, 100, 1_000, 10_000, 100_000, 1_000_000)
BILL_SCHEMA = pl.Schema(
    {
        **KEY,
        "more_tasks": pl.Int64(),
        **dict.fromkeys(["expected_usd", "p5_usd", "p50_usd", "p95_usd"], pl.Float64()),
    }
)
SAMPLE = ("cost_usd", "score", "cost_variance", "units")


def summarise_configurations(
    samples: pl.DataFrame, *, draws: int, seed: int
) -> dict[str, pl.DataFrame]:
    """`summaries` with 95% bootstrap intervals, `quantiles` of cost, and `bills` to come.

    A row of `samples` stands for `units` tasks or requests of one workload and configuration,
    each with that `cost_usd` and `score`. Either may be null. `cost_variance` is the variance
    among a task's own trials.
    """
    bootstrap_of = lru_cache(maxsize=4)(partial(TaskBootstrap, draws=draws, seed=seed))
    summaries, quantiles, bills = [], [], []
    ordered = samples.select(*KEY, pl.col(SAMPLE).cast(pl.Float64)).sort(*KEY, *SAMPLE)
    for key, rows in ordered.group_by(*KEY, maintain_order=True):
        costs, scores, within, units = (rows[name].to_numpy() for name in SAMPLE)
        is_priced = ~np.isnan(costs)
        values = np.nan_to_num(np.column_stack([costs, is_priced, scores, ~np.isnan(scores)]))
        resampled = _resample(values, units, bootstrap_of, draws=draws, seed=seed)
        estimates = _estimate(units @ values, resampled)
        summaries.append((*key, int(units.sum()), *map(estimates.get, ESTIMATES)))
        if is_priced.any():
            costs, within, units = costs[is_priced], within[is_priced], units[is_priced]
            at_levels = sorted_quantiles(costs, QUANTILES, units)
            quantiles += [(*key, *each) for each in zip(QUANTILES, at_levels, strict=True)]
            bills += [(*key, *each) for each in _bills(costs, within, units)]
    return {
        "summaries": pl.DataFrame(summaries, SUMMARY_SCHEMA, orient="row"),
        "quantiles": pl.DataFrame(quantiles, QUANTILE_SCHEMA, orient="row"),
        "bills": pl.DataFrame(bills, BILL_SCHEMA, orient="row"),
    }


def _bills(costs: Floats, within: Floats, units: Floats) -> Iterator[tuple[float | None, ...]]:
    seen = int(units.sum())
    mean = float(units @ costs) / seen
    between = float(units @ (costs - mean) ** 2) / max(seen - 1, 1)
    # A new task is run once, so it varies more than a mean of several trials does.
    run_sd = sqrt(between + float(units @ within) / seen)
    for more in BILL_SIZES:
        if seen < MIN_TASKS:
            yield more, more * mean, None, None, None
        else:
            ends = bill_quantiles(mean, sqrt(between / seen), run_sd, seen, more)
            yield more, more * mean, *ends


def _resample(
    values: Floats,
    units: Floats,
    bootstrap_of: Callable[[int], TaskBootstrap],
    *,
    draws: int,
    seed: int,
) -> Floats:
    """Resampled column sums. A long log that comes grouped takes their normal limit."""
    total = int(units.sum())
    if total == len(values) or total <= 10 * MAX_BLOCKS:
        return bootstrap_of(total).sums(values.repeat(units.astype(np.intp), axis=0))
    deviations = (values - units @ values / total) * np.sqrt(units)[:, None]
    noise = np.random.default_rng(seed).standard_normal((draws, min(deviations.shape)))
    sums: Floats = units @ values + noise @ np.linalg.qr(deviations, mode="r")
    return sums.clip(min=0)


def _estimate(totals: Floats, resampled: Floats) -> dict[str, float | None]:
    cost, n_priced, score, n_graded = totals
    costs, priced, scores, graded = resampled.T
    estimates: dict[str, float | None] = {}

    def add(name: str, value: float, n_units: float, ends: tuple[float | None, ...]) -> None:
        estimates[name] = value
        if n_units >= MIN_TASKS:
            estimates[f"{name}_low"], estimates[f"{name}_high"] = ends

    if n_priced:
        add("cost_usd", cost / n_priced, n_priced, ratio_interval(costs, priced))
    if n_graded:
        ends = ratio_interval(np.minimum(scores, graded), graded)
        # Resampling cannot find a miss among all hits, or the reverse; the binomial bound can.
        if score in (0, n_graded):
            bound = INTERVAL[0] ** (1 / n_graded)
            ends = (bound, 1.0) if score else (0.0, 1 - bound)
        add("accuracy", score / n_graded, n_graded, ends)
    if n_priced and score:
        ends = ratio_interval(costs * graded, scores * priced)
        add("usd_per_correct", cost / n_priced / (score / n_graded), min(n_priced, n_graded), ends)
    return estimates
