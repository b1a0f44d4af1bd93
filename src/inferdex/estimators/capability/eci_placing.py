"""Place models on ECI's scale against benchmarks whose parameters are frozen."""

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Codes, Floats
from inferdex.estimators.capability.eci_curve import (
    RIDGE,
    SQUEEZE,
    resample_within,
    spread_of,
    squared_error,
)
from inferdex.estimators.capability.grid import UNBOUNDED_MODEL, Grid
from inferdex.estimators.capability.latent_trait import Mask

MAX_STEPS = 60
MAX_MOVE = 0.5
TOLERANCE = 1e-4


def place_with_resampling(
    grid: Grid,
    used: Mask,
    *,
    slope: Floats,
    difficulty: Floats,
    start: Floats,
    seed: int,
    ridge: float | None = None,
) -> Floats:
    """Capability from the `used` cells: as they are in row 0, resampled in each later row.

    `start` and the result are rows by models; `slope` and `difficulty` are rows by benchmarks.
    """
    layout = grid.layout.keep(used)
    weight = resample_within(layout.model, len(start), np.random.default_rng(seed))
    weight[0] = 1
    return _place(
        layout.model,
        grid.column("performance")[used],
        weight=weight,
        slope=slope[:, layout.item],
        difficulty=difficulty[:, layout.item],
        start=start,
        ridge=RIDGE / layout.n_models if ridge is None else ridge,
    )


def tabulate_models(
    scale: str, grid: Grid, used: Mask, points: Floats, least: int, level: float
) -> pl.DataFrame:
    """The estimate in row 0 of `points` and the spread of the other rows, or else a reason."""
    layout, performance = grid.layout.keep(used), grid.column("performance")[used]
    counts = np.bincount(layout.model, minlength=layout.n_models)
    is_bounded = (layout.by_model((performance > SQUEEZE).astype(np.float64)) > 0) & (
        layout.by_model((performance < 1 - SQUEEZE).astype(np.float64)) > 0
    )
    points = np.where((counts >= least) & is_bounded, points, np.nan)
    columns = {"scale": scale, "model": grid.models, "value": points[0], "n_benchmarks": counts}
    return pl.DataFrame(columns | spread_of(points[1:], level), nan_to_null=True).with_columns(
        reason=pl.when(pl.col("n_benchmarks") < least)
        .then(pl.lit(f"fewer than {least} of the scale's benchmarks"))
        .when(pl.col("value").is_null())
        .then(pl.lit(UNBOUNDED_MODEL))
    )


def _place(
    model: Codes,
    performance: Floats,
    *,
    weight: Floats,
    slope: Floats,
    difficulty: Floats,
    start: Floats,
    ridge: float,
) -> Floats:
    """Each model's best capability against frozen benchmarks, for many draws at once.

    `start` and the result are draws by models; the other keyword arrays are draws by cells.
    """
    draw, cell = np.nonzero(weight)
    owner = draw * start.shape[1] + model[cell]
    columns = np.stack(
        [performance[cell], weight[draw, cell], slope[draw, cell], difficulty[draw, cell]]
    )
    values, waiting = start.flatten(), np.arange(start.size)
    reach, last = np.full(start.size, MAX_MOVE), np.zeros(start.size)
    for _ in range(MAX_STEPS):
        observed, count, rate, centre = columns
        here = values[waiting]
        misfit = squared_error(observed, count)(rate * (here[owner] - centre))
        gradient = np.bincount(owner, misfit.gradient * rate, len(here)) + ridge * here
        curvature = np.bincount(owner, misfit.curvature * rate**2, len(here)) + ridge
        # Once a step has crossed the minimum, halving the reach closes in on it.
        reach = np.where(gradient * last > 0, np.abs(last) / 2, reach)
        last = np.clip(-gradient / np.maximum(curvature, ridge), -reach, reach)
        values[waiting] += last
        unsettled = np.abs(last) > TOLERANCE
        if not unsettled.any():
            break
        columns = columns[:, unsettled[owner]]
        owner = (np.cumsum(unsettled) - 1)[owner[unsettled[owner]]]
        waiting, reach, last = waiting[unsettled], reach[unsettled], last[unsettled]
    return values.reshape(start.shape)
