"""One frontier's rows, as the arrays of its cost side and its accuracy side."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import logit

from inferdex.estimators.frontier.fitting import Points
from inferdex.estimators.frontier.forms import Array
from inferdex.estimators.frontier.stochastic import Curves

ASSUMED_SAMPLES = 500  # For a perfect score that does not say how many attempts it took.


@dataclass(frozen=True)
class Side:
    """One frontier, seen as cost given accuracy or as accuracy given cost."""

    is_cost: bool
    runs: Points
    run_responses: Array  # Log cost, or accuracy.
    curves: Curves
    interior: Points  # Runs with scores strictly between 0 and 1: only they identify a fit.
    n_models: int  # Among those runs.
    corners: Points
    corner_heights: Array  # Log cost, or the logit of accuracy.
    nodes: Points
    node_responses: Array
    rate_nodes: Points  # Where the slopes of a fit to the grid are averaged.
    t_centre: float

    @property
    def name(self) -> str:
        return "cost" if self.is_cost else "accuracy"


def cost_points(rows: pl.DataFrame) -> Points:
    return Points(logit(rows["accuracy"].to_numpy()), rows["years"].to_numpy())


def accuracy_points(rows: pl.DataFrame) -> Points:
    return Points(log_costs(rows), rows["years"].to_numpy())


def log_costs(rows: pl.DataFrame) -> Array:
    logs: Array = np.log(rows["cost_usd"].to_numpy())
    return logs


def _interior(runs: pl.DataFrame) -> pl.DataFrame:
    return runs.filter(runs["accuracy"].is_between(0, 1, closed="none"))


def cost_side(runs: pl.DataFrame, nodes: pl.DataFrame, rate_nodes: pl.DataFrame) -> Side:
    """Scores of 0 and 1 have no logit, so they count only toward the centre of time."""
    interior = _interior(runs)
    corners = interior.filter(interior["is_cost_corner"])
    return Side(
        is_cost=True,
        runs=cost_points(interior),
        run_responses=log_costs(interior),
        curves=Curves(interior["curve"].to_numpy()),
        interior=cost_points(interior),
        n_models=interior["model"].n_unique(),
        corners=cost_points(corners),
        corner_heights=log_costs(corners),
        nodes=cost_points(nodes),
        node_responses=log_costs(nodes),
        rate_nodes=cost_points(rate_nodes),
        t_centre=float(runs["years"].to_numpy().mean()),
    )


def accuracy_side(runs: pl.DataFrame, nodes: pl.DataFrame) -> Side:
    """No logistic curve reaches 1, so the envelope takes a perfect score as half an error short."""
    corners = runs.filter(runs["is_accuracy_corner"] & (runs["accuracy"] > 0))
    scores = corners["accuracy"].to_numpy()
    attempts = corners["n_samples"].fill_null(ASSUMED_SAMPLES).clip(1).to_numpy()
    points, interior = accuracy_points(nodes), _interior(runs)
    return Side(
        is_cost=False,
        runs=accuracy_points(runs),
        run_responses=runs["accuracy"].to_numpy(),
        curves=Curves(runs["curve"].to_numpy()),
        interior=accuracy_points(interior),
        n_models=interior["model"].n_unique(),
        corners=accuracy_points(corners),
        corner_heights=logit(np.where(scores < 1, scores, 1 - 1 / (2 * attempts))),
        nodes=points,
        node_responses=nodes["accuracy"].to_numpy(),
        rate_nodes=points,
        t_centre=float(runs["years"].to_numpy().mean()),
    )
