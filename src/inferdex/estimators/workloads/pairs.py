"""Every pair of a workload's configurations, compared on the tasks that both ran."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from inferdex.estimators.workloads.bootstrap import (
    MIN_TASKS,
    Floats,
    TaskBootstrap,
    ratio_interval,
)
from inferdex.estimators.workloads.quantiles import (
    QUANTILES,
    sorted_quantiles,
    weights_at_quantile,
)
from inferdex.estimators.workloads.shared_tasks import (
    DIFFICULTIES,
    MEASURES,
    SharedTasks,
    each_workload,
)

PAIR = dict.fromkeys(["workload", "model_a", "model_b"], pl.String())
INTERVAL_COLUMNS = [
    "accuracy_a",
    "accuracy_b",
    "cost_ratio_low",
    "cost_ratio_high",
    "p_a_dearer",
    "p_a_cheaper",
    "accuracy_gap_low",
    "accuracy_gap_high",
]
INTERVAL_SCHEMA = pl.Schema({**PAIR, **dict.fromkeys(INTERVAL_COLUMNS, pl.Float64())})
PROFILE_COLUMNS = ["tasks", *(f"{name}_{side}" for side in "ab" for name in MEASURES)]
PROFILE_SCHEMA = pl.Schema(
    {
        **PAIR,
        **dict.fromkeys(["sliced_by", "slice"], pl.String()),
        **dict.fromkeys(PROFILE_COLUMNS, pl.Float64()),
    }
)
QUANTILE_COLUMNS = ["quantile", "cost_usd_a", "cost_usd_b"]
QUANTILE_SCHEMA = pl.Schema({**PAIR, **dict.fromkeys(QUANTILE_COLUMNS, pl.Float64())})

SLICES = [
    ("all", "all"),
    *(("difficulty", name) for name in DIFFICULTIES),
    *(("correctness", name) for name in ("both_wrong", "one_correct", "both_correct")),
]
# Sums that differ by less than this share are equal but for rounding.
TIE_TOLERANCE = 1e-9


def compare_pairs(
    task_means: pl.DataFrame,
    *,
    draws: int,
    seed: int,
    correct_score: float = 0.5,
    attributed_quantiles: Sequence[float] = (0.5, 0.95),
) -> dict[str, pl.DataFrame]:
    """Paired-bootstrap `intervals`, mean usage `profiles` by slice of tasks, and `quantiles`.

    `task_means` has one row per workload, configuration and task, with `position` (model A of a
    pair has the lower), `score`, `difficulty`, `cost_usd`, `is_split` and USAGE. Pairs that share
    no task are absent.
    """
    if not all(0 <= level <= 1 for level in attributed_quantiles):
        raise ValueError(f"A quantile must be between 0 and 1: {attributed_quantiles}")
    intervals = [INTERVAL_SCHEMA.to_frame()]
    profiles = [PROFILE_SCHEMA.to_frame()]
    quantiles = [QUANTILE_SCHEMA.to_frame()]
    for shared in each_workload(task_means):
        bootstrap = TaskBootstrap(len(shared.ran), draws=draws, seed=seed)
        rows = [
            row for a in range(len(shared.names) - 1) for row in _bootstrap(shared, a, bootstrap)
        ]
        intervals.append(pl.DataFrame(rows, INTERVAL_SCHEMA, orient="row"))
        tables = _describe_pairs(shared, correct_score, sorted(set(attributed_quantiles)))
        profiles.append(tables[0])
        quantiles.append(tables[1])
    return {
        "intervals": pl.concat(intervals),
        "profiles": pl.concat(profiles),
        "quantiles": pl.concat(quantiles),
    }


def _bootstrap(
    shared: SharedTasks, a: int, bootstrap: TaskBootstrap
) -> Iterator[tuple[str | float | None, ...]]:
    """A row of INTERVAL_SCHEMA for configuration `a` against each later one."""
    tasks = np.sort(shared.tasks[a])
    others = a + 1 + np.flatnonzero(shared.ran[tasks, a + 1 :].any(axis=0))
    if not len(others):
        return
    cells = np.ix_(others, tasks)
    both_ran = shared.ran.T[cells]
    scores_a, scores_b = shared.scores[tasks, a], shared.scores.T[cells]
    both_graded = ~np.isnan(scores_a + scores_b)
    scores_a, scores_b = np.where(both_graded, scores_a, 0), np.where(both_graded, scores_b, 0)
    columns = [shared.costs[tasks, a] * both_ran, shared.costs.T[cells], scores_a - scores_b]
    sums = bootstrap.sums(np.concatenate([*columns, both_graded]).T, tasks)
    costs_a, costs_b, score_gaps, graded = np.split(np.ascontiguousarray(sums.T), 4)

    for i, b in enumerate(others):
        n_graded = both_graded[i].sum()
        row: list[float | None] = [None] * len(INTERVAL_COLUMNS)
        if n_graded:
            row[:2] = scores_a[i].sum() / n_graded, scores_b[i].sum() / n_graded
        if both_ran[i].sum() >= MIN_TASKS:
            row[2:4] = ratio_interval(costs_a[i], costs_b[i])
            row[4] = np.mean(costs_a[i] > costs_b[i] * (1 + TIE_TOLERANCE))
            row[5] = np.mean(costs_b[i] > costs_a[i] * (1 + TIE_TOLERANCE))
        if n_graded >= MIN_TASKS:
            row[6:] = ratio_interval(score_gaps[i], graded[i])
        yield (shared.workload, shared.names[a], shared.names[b], *row)


def _slice_sums(shared: SharedTasks, a: int, correct_score: float) -> Floats:
    """The count of tasks and `a`'s MEASURES, summed by slice and by the other configuration."""
    tasks = shared.tasks[a]
    costs = shared.costs[tasks, a]
    both_split = shared.is_split[tasks] & shared.is_split[tasks, a, None]
    ran, scores = shared.ran[tasks], shared.scores[tasks]
    is_correct = np.where(np.isnan(scores), np.nan, scores >= correct_score)
    n_correct = is_correct + is_correct[:, [a]]
    difficulty = shared.difficulty[tasks, None]
    masks = [
        ran,
        *(ran & (difficulty == level) for level in range(len(DIFFICULTIES))),
        *(n_correct == count for count in range(3)),
    ]
    sums = np.zeros((len(shared.names), len(masks), 1 + len(MEASURES)))
    for i, mask in enumerate(masks):
        if mask.any():
            sums[:, i, :2] = mask.T @ np.column_stack([np.ones(len(tasks)), costs])
            sums[:, i, 2] = costs @ (mask & ~both_split)
            sums[:, i, 3:] = (mask & both_split).T @ shared.usage[a]
    return sums


def _at_quantiles(
    shared: SharedTasks, a: int, b: int, levels: Sequence[float]
) -> tuple[Floats, Floats]:
    """On the tasks shared with `b`: `a`'s cost at QUANTILES, and its usage at `levels`."""
    rows = np.flatnonzero(shared.ran[:, b][shared.tasks[a]])
    tasks = shared.tasks[a][rows]
    costs = shared.costs[:, a][tasks]
    usage = np.empty((len(levels), len(MEASURES)))
    for i, level in enumerate(levels):
        near, weights = weights_at_quantile(costs, level)
        split = weights * (shared.is_split[tasks[near], a] & shared.is_split[tasks[near], b])
        usage[i, :2] = weights @ costs[near], (weights - split) @ costs[near]
        usage[i, 2:] = split @ shared.usage[a][rows[near]]
    return sorted_quantiles(costs, QUANTILES), usage


def _describe_pairs(
    shared: SharedTasks, correct_score: float, levels: Sequence[float]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    sums = np.stack([_slice_sums(shared, a, correct_score) for a in range(len(shared.names))])
    first, second = np.nonzero(np.triu(sums[:, :, 0, 0], k=1))
    profiles, quantiles = [], []
    for a, b in zip(first.tolist(), second.tolist(), strict=True):
        counts = sums[a, b, :, :1]
        means = np.hstack([sums[a, b, :, 1:], sums[b, a, :, 1:]]) / np.maximum(counts, 1)
        costs_a, usage_a = _at_quantiles(shared, a, b, levels)
        costs_b, usage_b = _at_quantiles(shared, b, a, levels)
        profiles.append(np.hstack([counts, means]))
        profiles.append(np.column_stack([np.full(len(levels), counts[0, 0]), usage_a, usage_b]))
        quantiles.append(np.column_stack([QUANTILES, costs_a, costs_b]))

    names = pl.Series(shared.names)
    pairs = pl.DataFrame({"model_a": names[first], "model_b": names[second]})
    pairs = pairs.select(pl.lit(shared.workload).alias("workload"), pl.all())
    slices = pl.DataFrame(
        [*SLICES, *(("quantile", f"p{100 * level:g}") for level in levels)],
        ["sliced_by", "slice"],
        orient="row",
    )
    return (
        pairs.join(slices, how="cross", maintain_order="left_right")
        .hstack(pl.DataFrame(np.vstack(profiles), PROFILE_COLUMNS, orient="row"))
        .filter(pl.col("tasks") > 0),
        pairs[np.repeat(np.arange(pairs.height), len(QUANTILES))].hstack(
            pl.DataFrame(np.vstack(quantiles), QUANTILE_COLUMNS, orient="row")
        ),
    )
