"""The Epoch Capabilities Index, with bootstrap intervals and domain versions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.eci_curve import (
    RIDGE,
    SQUEEZE,
    resample_within,
    spread_of,
    squared_error,
)
from inferdex.estimators.capability.eci_placing import place_with_resampling, tabulate_models
from inferdex.estimators.capability.frames import stack_rows
from inferdex.estimators.capability.grid import (
    NOT_CONVERGED,
    UNLINKED_BENCHMARK,
    UNLINKED_MODEL,
    Grid,
    UnsupportedError,
    linked,
)
from inferdex.estimators.capability.latent_trait import Prior, minimise

LOW_POINTS, HIGH_POINTS = 130.0, 150.0
BOUND = 10.0
MIN_ANCHOR_GAP = 1e-3
DRAW_TOLERANCE = 0.01  # The last Newton step is still taken, which leaves about its square.

_ESTIMATE = dict.fromkeys(["se", "low", "high"], pl.Float64())
MODELS_SCHEMA = pl.Schema(
    {"scale": pl.String(), "model": pl.String(), "value": pl.Float64()}
    | _ESTIMATE
    | {"n_benchmarks": pl.Int64(), "reason": pl.String()}
)
BENCHMARKS_SCHEMA = pl.Schema(
    {"benchmark": pl.String(), "difficulty": pl.Float64(), "slope": pl.Float64()}
    | _ESTIMATE
    | {"n_models": pl.Int64(), "is_reference": pl.Boolean(), "reason": pl.String()}
)


@dataclass(frozen=True)
class EciSettings:
    low_anchor: str | None
    high_anchor: str | None
    reference: str
    draws: int = 500
    seed: int = 0
    level: float = 0.95
    domains: Mapping[str, Collection[str]] = field(default_factory=dict)
    domain_min_benchmarks: int = 3


@dataclass(frozen=True)
class _Fits:
    """The main fit in row 0, then one row per bootstrap draw, before rescaling."""

    grid: Grid
    capability: Floats
    slope: Floats
    difficulty: Floats
    is_drawn: Floats  # Whether the benchmark has any cell in the draw.
    origin: Floats
    unit: Floats

    def points(self, raw: Floats) -> Floats:
        return LOW_POINTS + (raw - self.origin) * self.unit


def fit_eci(cells: pl.DataFrame, settings: EciSettings) -> dict[str, pl.DataFrame]:
    """`cells` has one row per model and benchmark, with `performance` corrected for chance."""
    all_models = cells.group_by("model").agg(
        n_benchmarks=pl.len(), scale=pl.lit("eci"), reason=pl.lit(UNLINKED_MODEL)
    )
    all_benchmarks = cells.group_by("benchmark").agg(
        n_models=pl.len(), is_reference=pl.lit(value=False), reason=pl.lit(UNLINKED_BENCHMARK)
    )
    models: list[pl.DataFrame] = []
    benchmarks: list[pl.DataFrame] = []
    try:
        grid, reference = _linked_grid(cells, settings)
        fits = _fit_draws(grid, reference, settings)
    except UnsupportedError as error:
        all_models = all_models.with_columns(reason=pl.lit(str(error)))
        all_benchmarks = all_benchmarks.with_columns(reason=pl.lit(str(error)))
    else:
        models.append(_general_table(fits, settings))
        models += [_domain_table(fits, domain, settings) for domain in settings.domains]
        benchmarks.append(_benchmark_table(fits, reference, settings.level))
    models.append(all_models)
    benchmarks.append(all_benchmarks)
    return {
        "models": _first_per_key(stack_rows(MODELS_SCHEMA, models), "scale", "model"),
        "benchmarks": _first_per_key(stack_rows(BENCHMARKS_SCHEMA, benchmarks), "benchmark"),
    }


def domains_of(cells: pl.DataFrame) -> dict[str, set[str]]:
    """Each domain's benchmarks, from the list column `domains`."""
    members: dict[str, set[str]] = {}
    for benchmark, domains in cells.unique("benchmark")["benchmark", "domains"].iter_rows():
        for domain in domains or ():
            members.setdefault(domain, set()).add(benchmark)
    return members


def _first_per_key(rows: pl.DataFrame, *key: str) -> pl.DataFrame:
    return rows.unique(key, keep="first").sort(key)


def _linked_grid(cells: pl.DataFrame, settings: EciSettings) -> tuple[Grid, str]:
    if cells.is_empty():
        raise UnsupportedError("no public scores")
    cells = cells.select("model", "benchmark", pl.col("performance").clip(SQUEEZE, 1 - SQUEEZE))
    grid = Grid.of(cells, "model", "benchmark")
    largest = grid.items[int(np.bincount(grid.layout.item).argmax())]
    reference = settings.reference if settings.reference in grid.items else largest
    _, items = linked(grid.layout, grid.is_item(reference))
    grid = Grid.of(grid.cells.filter(items[grid.layout.item]), "model", "benchmark")
    if not {settings.low_anchor, settings.high_anchor} <= set(grid.models):
        raise UnsupportedError("an anchor model of the index is missing or not linked")
    return grid, reference


def _fit_draws(grid: Grid, reference: str, settings: EciSettings) -> _Fits:
    layout, performance = grid.layout, grid.column("performance")
    ridge = RIDGE / (layout.n_models + 2 * layout.n_items - 1)
    prior = Prior(ridge, ridge, slope=ridge, max_location=BOUND, max_log_slope=np.log(BOUND))
    free = layout.join(1, ~grid.is_item(reference), 1) > 0
    loss = squared_error(performance, np.ones(len(performance)))
    main = minimise(layout, loss, prior, layout.join(0, 0, 0), free)
    if not main.converged:
        raise UnsupportedError(NOT_CONVERGED)
    low, high = (grid.models.index_of(name) for name in (settings.low_anchor, settings.high_anchor))
    if main.values[high] - main.values[low] < MIN_ANCHOR_GAP:
        raise UnsupportedError("the high anchor model is not above the low one")

    solutions, is_drawn = [main.values], [np.ones(layout.n_items, dtype=bool)]
    for weight in resample_within(
        layout.model, settings.draws, np.random.default_rng(settings.seed)
    ):
        picked = weight > 0
        sample = layout.keep(picked)
        drawn = np.bincount(sample.item, minlength=layout.n_items) > 0
        loss = squared_error(performance[picked], weight[picked])
        moving = free & (layout.join(1, drawn, drawn) > 0)
        draw = minimise(sample, loss, prior, main.values, moving, tolerance=DRAW_TOLERANCE)
        if draw.converged and draw.values[high] - draw.values[low] >= MIN_ANCHOR_GAP:
            solutions.append(draw.values)
            is_drawn.append(drawn)

    capability, log_slope, difficulty = (part.T for part in layout.split(np.array(solutions).T))
    origin = capability[:, low, None]
    unit = (HIGH_POINTS - LOW_POINTS) / (capability[:, high, None] - origin)
    return _Fits(grid, capability, np.exp(log_slope), difficulty, np.array(is_drawn), origin, unit)


def _general_table(fits: _Fits, settings: EciSettings) -> pl.DataFrame:
    points = fits.points(fits.capability)
    points[1:, fits.grid.models.is_in([settings.low_anchor, settings.high_anchor])] = np.nan
    return tabulate_models("eci", fits.grid, fits.grid.layout.item >= 0, points, 1, settings.level)


def _domain_table(fits: _Fits, domain: str, settings: EciSettings) -> pl.DataFrame:
    """Capability from the domain's benchmarks alone, on the general index's scale."""
    grid = fits.grid
    inside = grid.is_item(*settings.domains[domain])[grid.layout.item]
    placed = place_with_resampling(
        grid,
        inside,
        slope=fits.slope,
        difficulty=fits.difficulty,
        start=fits.capability,
        seed=settings.seed + 1,
    )
    least = settings.domain_min_benchmarks
    return tabulate_models(
        f"eci_{domain}", grid, inside, fits.points(placed), least, settings.level
    )


def _benchmark_table(fits: _Fits, reference: str, level: float) -> pl.DataFrame:
    points = np.where(fits.is_drawn, fits.points(fits.difficulty), np.nan)
    return pl.DataFrame(
        {
            "benchmark": fits.grid.items,
            "difficulty": points[0],
            "slope": fits.slope[0] / fits.unit[0],
            **spread_of(points[1:], level),
            "n_models": np.bincount(fits.grid.layout.item),
            "is_reference": fits.grid.is_item(reference),
        }
    )
