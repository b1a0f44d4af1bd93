"""A user's own models and benchmarks on ECI's scale, with every public parameter frozen."""

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.eci import (
    BENCHMARKS_SCHEMA,
    HIGH_POINTS,
    LOW_POINTS,
    MODELS_SCHEMA,
)
from inferdex.estimators.capability.eci_curve import SQUEEZE, squared_error
from inferdex.estimators.capability.eci_placing import place_with_resampling, tabulate_models
from inferdex.estimators.capability.frames import stack_rows
from inferdex.estimators.capability.grid import MIN_LINKS, Grid
from inferdex.estimators.capability.latent_trait import Prior, minimise

# These fits count in gaps between the two anchors, a unit close to the main fit's own.
UNIT = HIGH_POINTS - LOW_POINTS
RIDGE = 1e-4  # Enough to keep a fit finite, too little to move one.


def place_models_on_eci(
    cells: pl.DataFrame,
    benchmarks: pl.DataFrame,
    *,
    min_benchmarks: int,
    draws: int,
    seed: int,
    level: float = 0.95,
) -> pl.DataFrame:
    """`cells` has model, benchmark and performance; `benchmarks` is the public fit's table."""
    known = benchmarks.select("benchmark", "slope", "difficulty").drop_nulls()
    cells = _best_per_pair(cells).join(known, on="benchmark")
    if cells.is_empty():
        return MODELS_SCHEMA.to_frame()
    grid = Grid.of(cells, "model", "benchmark")
    known = known.filter(pl.col("benchmark").is_in(grid.items.implode())).sort("benchmark")
    slope, difficulty = known["slope"].to_numpy() * UNIT, _in_units(known["difficulty"])
    start = grid.layout.by_model(difficulty[grid.layout.item]) / np.bincount(grid.layout.model)
    rows, used = (draws + 1, 1), grid.layout.item >= 0
    placed = place_with_resampling(
        grid,
        used,
        slope=np.tile(slope, rows),
        difficulty=np.tile(difficulty, rows),
        start=np.tile(start, rows),
        seed=seed,
        ridge=RIDGE,
    )
    table = tabulate_models("eci", grid, used, LOW_POINTS + UNIT * placed, min_benchmarks, level)
    return stack_rows(MODELS_SCHEMA, [table])


def place_benchmarks_on_eci(cells: pl.DataFrame, models: pl.DataFrame) -> pl.DataFrame:
    """`cells` has model, benchmark and performance; `models` has model and value."""
    cells = (
        _best_per_pair(cells)
        .join(models.select("model", "value").drop_nulls(), on="model")
        .filter(pl.len().over("benchmark") >= MIN_LINKS)
    )
    if cells.is_empty():
        return BENCHMARKS_SCHEMA.to_frame()
    grid = Grid.of(cells, "model", "benchmark")
    layout, counts = grid.layout, np.bincount(grid.layout.item)
    capability = _in_units(grid.cells.unique("model", maintain_order=True)["value"])
    solution = minimise(
        layout,
        squared_error(grid.column("performance"), np.ones(grid.cells.height)),
        Prior(RIDGE, RIDGE, slope=RIDGE),
        layout.join(capability, 0, layout.by_item(capability[layout.model]) / counts),
        layout.join(0, 1, 1) > 0,
    )
    _, log_slope, difficulty = layout.split(solution.values)
    columns = {
        "benchmark": grid.items,
        "difficulty": LOW_POINTS + UNIT * difficulty,
        "slope": np.exp(log_slope) / UNIT,
        "n_models": counts,
    }
    return stack_rows(BENCHMARKS_SCHEMA, [pl.DataFrame(columns)] if solution.converged else [])


def _best_per_pair(cells: pl.DataFrame) -> pl.DataFrame:
    best = pl.col("performance").max().clip(SQUEEZE, 1 - SQUEEZE)
    return cells.group_by("model", "benchmark").agg(best)


def _in_units(points: pl.Series) -> Floats:
    return (points.to_numpy() - LOW_POINTS) / UNIT
