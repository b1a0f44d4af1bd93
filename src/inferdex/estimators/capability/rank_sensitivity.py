"""How much a model's rank by theta depends on which benchmarks are counted."""

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Codes, Floats
from inferdex.estimators.capability.frames import stack_rows
from inferdex.estimators.capability.grid import Grid
from inferdex.estimators.capability.response_model import PRIOR

TIE = 1e-9
SCHEMA = pl.Schema(
    {
        "model_id": pl.String(),
        "n_benchmarks": pl.Int64(),
        "rank": pl.Int64(),
        "best_rank": pl.Int64(),
        "worst_rank": pl.Int64(),
        "pivotal_benchmark": pl.String(),
        "rank_without_it": pl.Int64(),
        "reason": pl.String(),
    }
)


def measure_rank_sensitivity(cells: pl.DataFrame, *, draws: int, seed: int) -> pl.DataFrame:
    """Ranks under random weights on the benchmarks, and without each model's most telling one.

    `cells` has model_id, benchmark, the logit `y`, and the fit's slope, difficulty and sigma.
    Benchmarks keep their parameters, so that each theta is a weighted mean of its cells.
    """
    if cells.is_empty():
        return SCHEMA.to_frame()
    precision = (pl.col("slope") / pl.col("sigma")) ** 2
    implied = pl.col("difficulty") + pl.col("y") / pl.col("slope")
    pairs = cells.sort("y").group_by("model_id", "benchmark")
    grid = Grid.of(
        pairs.agg(precision=precision.sum(), pull=(precision * implied).sum()),
        "model_id",
        "benchmark",
    )
    layout, weight, pull = grid.layout, grid.column("precision"), grid.column("pull")
    total_weight, total_pull = layout.by_model(weight), layout.by_model(pull)
    theta = total_pull / (total_weight + PRIOR.ability)
    shrinkage = total_weight / (total_weight + PRIOR.ability)

    # Exponential weights are the Bayesian bootstrap: unlike resampling, no model loses every score.
    ranks = []
    for emphasis in np.random.default_rng(seed).exponential(size=(max(draws, 1), layout.n_items)):
        by_cell = emphasis[layout.item]
        drawn = shrinkage * layout.by_model(by_cell * pull) / layout.by_model(by_cell * weight)
        ranks.append(_ranks_among(drawn, drawn))
    best, worst = np.quantile(ranks, [0.025, 0.975], axis=0, method="nearest")

    own = theta[layout.model]
    without = (total_pull[layout.model] - pull) / (
        total_weight[layout.model] - weight + PRIOR.ability
    )
    pivotal = (
        grid.cells.with_columns(
            move=np.abs(without - own),
            # A model does not count as ahead of itself.
            rank_without_it=_ranks_among(without, theta) - (own > without + TIE),
        )
        .sort("model_id", "move", "benchmark")
        .unique("model_id", keep="last", maintain_order=True)
    )
    table = pivotal.select(
        "model_id",
        "rank_without_it",
        pivotal_benchmark="benchmark",
        n_benchmarks=np.bincount(layout.model),
        rank=_ranks_among(theta, theta),
        best_rank=best,
        worst_rank=worst,
    )
    has_choice = pl.col("n_benchmarks") > 1
    compared = pl.col("best_rank", "worst_rank", "pivotal_benchmark", "rank_without_it")
    table = table.with_columns(
        pl.when(has_choice).then(compared),
        reason=pl.when(~has_choice).then(pl.lit("it has scores on one benchmark only")),
    )
    return stack_rows(SCHEMA, [table])


def _ranks_among(values: Floats, others: Floats) -> Codes:
    """One more than the number of `others` above each value."""
    return len(others) + 1 - np.searchsorted(np.sort(others), values + TIE, side="right")
