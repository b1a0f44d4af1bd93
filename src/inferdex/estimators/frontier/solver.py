"""Newton's method under linear constraints, with each step an exactly solved quadratic program."""

from typing import NamedTuple, Protocol

import numpy as np
from scipy.optimize import nnls

from inferdex.estimators.frontier.forms import Array

MAX_STEPS = 60
MAX_HALVINGS = 30
# Newton's error squares at each step, so the step that gains less than this is the last needed.
LAST_GAIN = 1e-8
SLACK = 1e-9


class NoFitError(Exception):
    """The data cannot support this fit. The message is the reason that the tables show."""


class Expansion(NamedTuple):
    """A loss with its first two derivatives."""

    value: float
    gradient: Array
    hessian: Array


class Loss(Protocol):
    """A mean loss. Its parameters are any of its own, then one per row of `terms`."""

    is_quadratic: bool

    def expand(self, terms: Array, parameters: Array) -> Expansion: ...


class Constraints(NamedTuple):
    """rows @ parameters >= floors."""

    rows: Array
    floors: Array

    def on_step_from(self, parameters: Array) -> "Constraints":
        return Constraints(self.rows, self.floors - self.rows @ parameters)


class Solution(NamedTuple):
    parameters: Array
    loss: float


def minimise(loss: Loss, terms: Array, start: Array, constraints: Constraints | None) -> Solution:
    """The minimum nearest `start`, which need not be feasible. A convex loss has only one."""
    parameters, here = start, loss.expand(terms, start)
    for _ in range(MAX_STEPS):
        limits = constraints.on_step_from(parameters) if constraints else None
        step, gain = newton_step(here, limits)
        is_feasible = limits is None or limits.floors.max() < SLACK
        if loss.is_quadratic or (is_feasible and gain < LAST_GAIN):
            return Solution(parameters + step, here.value - gain)
        for _ in range(MAX_HALVINGS):
            there = loss.expand(terms, parameters + step)
            if there.value < here.value or not is_feasible:
                break
            step = step / 2
        else:
            break
        parameters, here = parameters + step, there
    raise NoFitError("the fit does not converge")


def newton_step(here: Expansion, limits: Constraints | None) -> tuple[Array, float]:
    """The step within `limits` that minimises the quadratic expansion, and the fall it predicts."""
    if not np.isfinite(here.hessian).all():
        raise NoFitError("the fit does not converge")
    scale = 1 / np.sqrt(np.abs(here.hessian.diagonal()) + 1e-300)
    curvatures, axes = np.linalg.eigh(here.hessian * scale * scale[:, None])
    # Taking magnitudes still leads downhill where a stochastic frontier's loss is not convex.
    whitening = scale[:, None] * axes / np.sqrt(np.maximum(np.abs(curvatures), 1e-13))
    slope = here.gradient @ whitening
    detour = np.zeros_like(slope)
    if limits is not None:
        rows = limits.rows @ whitening
        detour = _shortest_within(rows, limits.floors + rows @ slope)
    return whitening @ (detour - slope), float(slope @ slope - detour @ detour) / 2


def _shortest_within(rows: Array, floors: Array) -> Array:
    """The shortest w with rows @ w >= floors: Lawson and Hanson's least distance program."""
    lengths = np.sqrt((rows * rows).sum(axis=1)) + 1e-300
    distances = floors / lengths
    furthest = distances.max()
    if furthest <= 0:
        return np.zeros(rows.shape[1])
    system = np.vstack([rows.T / lengths, distances / furthest])
    if not np.isfinite(system).all():
        raise NoFitError("the fit does not converge")
    target = np.zeros(len(system))
    target[-1] = 1
    try:
        residual = system @ nnls(system, target)[0] - target
    except RuntimeError as error:
        raise NoFitError("the fit does not converge") from error
    if residual[-1] > -1e-12:
        raise NoFitError("no surface of this form envelops the runs")
    shortest: Array = -furthest * residual[:-1] / residual[-1]
    return shortest
