"""How Model 1's rate moves with the grid that it is averaged over, and without each model."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from inferdex.estimators.frontier.fitting import Fit, Points, Problem
from inferdex.estimators.frontier.losses import SquaredError
from inferdex.estimators.frontier.models import MAX_RATE
from inferdex.estimators.frontier.sides import Side
from inferdex.estimators.frontier.solver import NoFitError

Variant = tuple[str, str, float, int]  # Its kind, its name, the rate and the points behind it.


def grid_variants(fit: Fit, grids: Mapping[str, Points]) -> Iterator[Variant]:
    for name, points in grids.items():
        yield "grid", name, float(fit.t_slope(points).mean()), len(points.x)


def left_out_variants(fit: Fit, side: Side, nodes: pl.DataFrame) -> Iterator[Variant]:
    """Refit with each record holder's nodes given to the runner-up, or dropped if there is none."""
    runner_up = np.log(nodes["runner_up_cost_usd"].to_numpy())
    for model in nodes["model"].unique().sort():
        log_costs = np.where((nodes["model"] == model).to_numpy(), runner_up, side.node_responses)
        kept = ~np.isnan(log_costs)
        points = Points(side.nodes.x[kept], side.nodes.t[kept])
        if not kept.any() or min(np.ptp(points.x), np.ptp(points.t)) == 0:
            continue
        try:
            refit = Problem(SquaredError(log_costs[kept]), points).refit(fit)
        except NoFitError:
            continue
        # Outside the nodes that remain, the slope would be an extrapolation.
        inside = (side.rate_nodes.t >= points.t.min()) & (side.rate_nodes.x <= points.x.max())
        slopes = refit.t_slope(side.rate_nodes)[inside]
        if len(slopes) and abs(rate := float(slopes.mean())) < MAX_RATE:
            yield "left_out", model, rate, len(points.x)
