"""A fit's values and slopes on the grid for charts."""

import numpy as np
import polars as pl
from scipy.special import expit

from inferdex.estimators.frontier.fitting import Fit
from inferdex.estimators.frontier.models import MAX_RATE
from inferdex.estimators.frontier.sides import Side, accuracy_points, cost_points

MAX_LOG_COST = 30.0  # Far above the state of the art, a curved fit runs off to no purpose.


def with_fitted_values(fit: Fit, side: Side, nodes: pl.DataFrame) -> pl.DataFrame:
    if not side.is_cost:
        return nodes.with_columns(fitted_accuracy=expit(fit.index(accuracy_points(nodes))))
    points = cost_points(nodes)
    log_costs, rates = fit.index(points), fit.t_slope(points)
    return nodes.with_columns(
        fitted_cost_usd=_within(log_costs, MAX_LOG_COST).exp(), rate=_within(rates, MAX_RATE)
    )


def _within(values: np.ndarray, limit: float) -> pl.Series:
    return pl.Series(np.where(np.abs(values) < limit, values, np.nan), nan_to_null=True)
