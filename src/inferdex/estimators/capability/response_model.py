"""The continuous response model, logit(score) = slope * (theta - difficulty) + noise."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.frames import reason_unless, where_known
from inferdex.estimators.capability.grid import (
    NOT_CONVERGED,
    UNLINKED_BENCHMARK,
    UNLINKED_MODEL,
    Grid,
    UnsupportedError,
    linked,
)
from inferdex.estimators.capability.latent_trait import Mask, Misfit, Prior, Solution, minimise

PRIOR = Prior(ability=5.0**-2, difficulty=5.0**-2, log_slope=1.5**-2)
MIN_SIGMA = 1e-3  # An exact fit has no minimum, so the search is stopped here and refused.
MIN_SPARE_CELLS = 10

MODELS_SCHEMA = pl.Schema(
    {
        "model_id": pl.String(),
        "theta": pl.Float64(),
        "se": pl.Float64(),
        "n_cells": pl.Int64(),
        "n_benchmarks": pl.Int64(),
        "information": pl.Float64(),  # Over distinct benchmarks, without the prior.
        "reason": pl.String(),
    }
)
BENCHMARKS_SCHEMA = pl.Schema(
    {
        "benchmark": pl.String(),
        "difficulty": pl.Float64(),
        "slope": pl.Float64(),
        "n_models": pl.Int64(),
        "is_reference": pl.Boolean(),
        "reason": pl.String(),
    }
)


class Reference(NamedTuple):
    """The benchmark whose parameters are given, which sets the origin and unit of theta."""

    benchmark: str
    slope: float = 1.0
    difficulty: float = 0.0


@dataclass(frozen=True)
class ResponseFit:
    models: pl.DataFrame
    benchmarks: pl.DataFrame
    sigma: float | None = None
    anchor_sigma: float | None = None
    reason: str | None = None


def logit(score: pl.Expr, squeeze: float) -> pl.Expr:
    inside = score.clip(squeeze, 1 - squeeze)
    return (inside / (1 - inside)).log()


def fit_response_model(
    cells: pl.DataFrame, *, anchors: Collection[str], reference: Reference, squeeze: float = 0.001
) -> ResponseFit:
    """The posterior mode in two stages: the anchors alone, then all else with the anchors frozen.

    `cells` has model_id, benchmark and score. Each row is one observation, repeats included.
    """
    if cells.is_empty():
        return ResponseFit(
            MODELS_SCHEMA.to_frame(), BENCHMARKS_SCHEMA.to_frame(), reason="no public scores"
        )
    y = pl.col("y")
    pairs = (
        cells.lazy()
        .select("model_id", "benchmark", y=logit(pl.col("score"), squeeze))
        .group_by("model_id", "benchmark")
        .agg(y, count=pl.len())
        .with_columns(y.list.sort())  # Sums of floats repeat only in a fixed order.
        .with_columns(mean=y.list.mean(), scatter=y.list.var(ddof=0) * pl.col("count"))
    )
    grid = Grid.of(pairs.collect(), "model_id", "benchmark")
    layout, is_reference = grid.layout, grid.is_item(reference.benchmark)
    start = layout.join(
        0, is_reference * np.log(reference.slope), is_reference * reference.difficulty
    )
    _, is_anchor = linked(layout.keep(grid.is_item(*anchors)[layout.item]), is_reference)
    models, items = linked(layout, is_anchor)
    try:
        if is_anchor.sum() < 2:
            raise UnsupportedError("fewer than two linked benchmarks meet the anchor rule")
        first, anchor_sigma = _fit_stage(grid, start, used=is_anchor, frozen=is_reference)
        second, sigma = _fit_stage(grid, first.values, used=items, frozen=is_anchor)
    except UnsupportedError as error:
        tables = _tables(grid, start, 1.0, models & False, items & False, is_reference & False)
        refused = [table.with_columns(reason=pl.lit(str(error))) for table in tables]
        return ResponseFit(refused[0], refused[1], reason=str(error))
    tables = _tables(grid, second.values, sigma, models, items, is_reference)
    return ResponseFit(*tables, sigma, anchor_sigma)


def _fit_stage(grid: Grid, start: Floats, *, used: Mask, frozen: Mask) -> tuple[Solution, float]:
    kept = used[grid.layout.item]
    layout = grid.layout.keep(kept)
    count, mean = grid.column("count")[kept], grid.column("mean")[kept]
    n, scatter = count.sum(), grid.column("scatter")[kept].sum()
    free = layout.join(layout.by_model(count) > 0, used & ~frozen, used & ~frozen) > 0
    if len(count) - free.sum() < MIN_SPARE_CELLS:
        raise UnsupportedError("too few scores for the parameters")

    def variance(residual: Floats) -> float:
        return float(count @ residual**2 + scatter) / float(n)

    def loss(predictor: Floats) -> Misfit:  # With sigma at its best value for these residuals.
        residual = predictor - mean
        spread = variance(residual)
        if spread < MIN_SIGMA**2:
            raise UnsupportedError("the scores fit exactly, so their error is unknown")
        weight = count / spread
        return Misfit(n * np.log(spread) / 2, weight * residual, weight, weight)

    solution = minimise(layout, loss, PRIOR, start, free)
    if not solution.converged:
        raise UnsupportedError(NOT_CONVERGED)
    return solution, variance(layout.predict(solution.values) - mean) ** 0.5


def _tables(
    grid: Grid, values: Floats, sigma: float, models: Mask, items: Mask, is_reference: Mask
) -> tuple[pl.DataFrame, pl.DataFrame]:
    layout = grid.layout
    theta, log_slope, difficulty = layout.split(values)
    slope, count = np.exp(log_slope), grid.column("count")
    counted = (items[layout.item] | ~models[layout.model]).astype(np.float64)
    information = (slope[layout.item] / sigma) ** 2 * counted
    se = (layout.by_model(information * count) + PRIOR.ability) ** -0.5
    model_columns = {
        "model_id": grid.models,
        "theta": where_known(theta, models),
        "se": where_known(se, models),
        "n_cells": layout.by_model(count * counted),
        "n_benchmarks": layout.by_model(counted),
        "information": where_known(layout.by_model(information), models),
        "reason": reason_unless(models, UNLINKED_MODEL),
    }
    benchmark_columns = {
        "benchmark": grid.items,
        "difficulty": where_known(difficulty, items),
        "slope": where_known(slope, items),
        "n_models": np.bincount(layout.item),
        "is_reference": is_reference,
        "reason": reason_unless(items, UNLINKED_BENCHMARK),
    }
    return (
        pl.DataFrame(model_columns).cast(MODELS_SCHEMA),
        pl.DataFrame(benchmark_columns).cast(BENCHMARKS_SCHEMA),
    )
