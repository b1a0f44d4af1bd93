"""One solver for every model in which a response depends on slope * (ability - difficulty)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from inferdex.estimators.capability.arrow_system import (
    Codes,
    Floats,
    NotPositiveDefiniteError,
    solve_arrow_system,
)

Mask = NDArray[np.bool_]

MAX_STEPS = 500
MAX_HALVINGS = 30
NEWTON_RANGE = 0.3  # After a longer step than this, the exact curvature is a poor guide.
MAX_MOVE = 2.0
MAX_SLOPE_CUT = 0.7


class Misfit(NamedTuple):
    """A loss, and its derivatives by each cell's predictor."""

    value: float
    gradient: Floats
    curvature: Floats
    expected_curvature: Floats  # Never negative: the Gauss-Newton part.


Loss = Callable[[Floats], Misfit]


@dataclass(frozen=True)
class Layout:
    """Which model and item each cell has; no pair comes twice.

    Parameters are one vector: abilities, then log slopes, then difficulties.
    """

    model: Codes
    item: Codes
    n_models: int
    n_items: int

    def join(self, ability: ArrayLike, log_slope: ArrayLike, difficulty: ArrayLike) -> Floats:
        """One vector from three arrays or numbers."""
        joined = np.empty(self.n_models + 2 * self.n_items)
        for part, given in zip(self.split(joined), (ability, log_slope, difficulty), strict=True):
            part[:] = given
        return joined

    def split(self, values: Floats) -> tuple[Floats, Floats, Floats]:
        slopes_end = self.n_models + self.n_items
        return values[: self.n_models], values[self.n_models : slopes_end], values[slopes_end:]

    def by_model(self, per_cell: Floats) -> Floats:
        return np.asarray(np.bincount(self.model, per_cell, self.n_models), np.float64)

    def by_item(self, per_cell: Floats) -> Floats:
        return np.asarray(np.bincount(self.item, per_cell, self.n_items), np.float64)

    def predict(self, values: Floats) -> Floats:
        ability, log_slope, difficulty = self.split(values)
        return np.exp(log_slope)[self.item] * (ability[self.model] - difficulty[self.item])

    def keep(self, cells: Mask) -> "Layout":
        return Layout(self.model[cells], self.item[cells], self.n_models, self.n_items)


@dataclass(frozen=True)
class Prior:
    """Precisions of the penalties that pull each kind of parameter to zero, and bounds."""

    ability: float
    difficulty: float
    log_slope: float = 0.0
    slope: float = 0.0
    max_location: float = np.inf
    max_log_slope: float = 10.0


class Solution(NamedTuple):
    values: Floats
    objective: float
    converged: bool


class _Point(NamedTuple):
    values: Floats
    objective: float
    slope: Floats  # Per cell, as is the predictor.
    predictor: Floats
    misfit: Misfit
    slope_ridge: Floats


def minimise(
    layout: Layout, loss: Loss, prior: Prior, start: Floats, free: Mask, *, tolerance: float = 1e-7
) -> Solution:
    """Minimise loss plus penalties over the `free` parameters, by Newton steps with halving."""
    problem = _Problem(layout, loss, prior, free)
    point, last_move = problem.evaluate(start), np.inf
    for _ in range(MAX_STEPS):
        step = problem.step(point, exact=last_move < NEWTON_RANGE)
        last_move = np.abs(step).max()
        if last_move < tolerance:
            return Solution(problem.move(point.values, step), point.objective, converged=True)
        step *= min(1.0, MAX_MOVE / last_move)
        for _ in range(MAX_HALVINGS):
            trial = problem.evaluate(problem.move(point.values, step))
            if trial.objective <= point.objective + 1e-13 * abs(point.objective):
                break
            step /= 2
        else:
            break
        point = trial
    return Solution(point.values, point.objective, converged=False)


class _Problem:
    def __init__(self, layout: Layout, loss: Loss, prior: Prior, free: Mask) -> None:
        self.layout, self.loss, self.free = layout, loss, free
        self.precision = layout.join(prior.ability, prior.log_slope, prior.difficulty) * free
        self.slope_precision = layout.split(prior.slope * free.astype(np.float64))[1]
        self.bound = layout.join(prior.max_location, prior.max_log_slope, prior.max_location)

    def evaluate(self, values: Floats) -> _Point:
        slopes = np.exp(self.layout.split(values)[1])
        slope, predictor = slopes[self.layout.item], self.layout.predict(values)
        misfit = self.loss(predictor)
        slope_ridge = self.slope_precision * slopes**2
        penalty = (self.precision @ values**2 + slope_ridge.sum()) / 2
        return _Point(values, misfit.value + penalty, slope, predictor, misfit, slope_ridge)

    def move(self, values: Floats, step: Floats) -> Floats:
        """Step along a line in slope and intercept, where the objective's valleys are straight."""
        ability, stretch, shift = self.layout.split(step)
        factor = 1 + np.maximum(stretch, -MAX_SLOPE_CUT)
        moved = values + np.concatenate([ability, np.log(factor), shift / factor])
        return np.asarray(np.minimum(np.maximum(moved, -self.bound), self.bound))

    def step(self, point: _Point, *, exact: bool) -> Floats:
        layout = self.layout
        pull = point.misfit.gradient * point.slope
        gradient = self.precision * point.values + np.concatenate(
            [
                layout.by_model(pull),
                layout.by_item(point.misfit.gradient * point.predictor) + point.slope_ridge,
                -layout.by_item(pull),
            ]
        )
        against_bound = (np.abs(point.values) >= self.bound) & (gradient * point.values < 0)
        moving = (self.free & ~against_bound).astype(np.float64)
        if exact:
            try:
                return self._solve(point, -gradient * moving, moving, pull)
            except NotPositiveDefiniteError:
                pass
        return self._solve(point, -gradient * moving, moving, None)

    def _solve(self, point: _Point, right: Floats, moving: Floats, pull: Floats | None) -> Floats:
        """A Newton step given each cell's `pull` on its ability; without, a Gauss-Newton step."""
        layout, misfit = self.layout, point.misfit
        curvature = misfit.expected_curvature if pull is None else misfit.curvature
        weighted = curvature * point.slope
        location, stretch = weighted * point.slope, weighted * point.predictor
        model_prior, slope_prior, shift_prior = layout.split(self.precision)
        slope_slope = layout.by_item(curvature * point.predictor**2) + slope_prior
        slope_shift = -layout.by_item(stretch)
        if pull is not None:
            # Seen along the lines of `move`, the penalties bend.
            _, slope_bend, shift_bend = layout.split(self.precision * point.values)
            slope_slope -= slope_bend
            slope_shift -= shift_bend
            stretch = stretch + pull
        # A parameter that stays put gets a row of the identity.
        model_moves, slope_moves, shift_moves = layout.split(moving)
        cell_moves = model_moves[layout.model]
        return solve_arrow_system(
            layout.model,
            layout.item,
            np.where(model_moves, layout.by_model(location) + model_prior, 1),
            (
                np.where(slope_moves, slope_slope + point.slope_ridge, 1),
                slope_shift * slope_moves * shift_moves,
                np.where(shift_moves, layout.by_item(location) + shift_prior, 1),
            ),
            (
                stretch * cell_moves * slope_moves[layout.item],
                -location * cell_moves * shift_moves[layout.item],
            ),
            right,
        )
