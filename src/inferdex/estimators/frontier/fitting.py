"""Fit one loss in one form, searching for the exponents where the form has them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from inferdex.estimators.frontier.forms import Array, BoxTidwell, Form
from inferdex.estimators.frontier.solver import (
    Constraints,
    Loss,
    NoFitError,
    minimise,
    newton_step,
)

LOWEST_EXPONENTS, HIGHEST_EXPONENTS = np.array([-1.0, -8.0]), np.array([2.0, 8.0])
LONGEST_EXPONENT_STEP = np.array([0.5, 4.0])
NEAR_BOUND = 0.05
MIN_TIME_RATIO = 1.2  # Over a shorter history, curvature in time cannot be seen.
MAX_EXPONENT_STEPS = 40
LAST_EXPONENT_GAIN = 1e-7
NUDGE = 1e-6


class Points(NamedTuple):
    x: Array
    t: Array


@dataclass(frozen=True)
class Envelope:
    """Stay outside every corner, and slope the right way across the grid's rectangle."""

    corners: Points
    heights: Array
    rectangle: Points
    outward: int  # 1 where the surface lies above the runs (accuracy), -1 where below (cost).

    def constraints(self, form: Form) -> Constraints:
        rows = np.hstack(
            [
                self.outward * form.terms(*self.corners),
                self.outward * form.t_slopes(*self.rectangle),
                form.x_slopes(*self.rectangle),
            ]
        ).T
        floors = np.zeros(len(rows))
        floors[: len(self.heights)] = self.outward * self.heights
        return Constraints(rows, floors)


@dataclass(frozen=True)
class Fit:
    form: Form
    parameters: Array  # The loss's own, then the coefficients.
    n_terms: int
    loss: float
    note: str | None = None

    @property
    def coefficients(self) -> Array:
        return self.parameters[-self.n_terms :]

    def index(self, points: Points) -> Array:
        return self.coefficients @ self.form.terms(*points)

    def x_slope(self, points: Points) -> Array:
        return self.coefficients @ self.form.x_slopes(*points)

    def t_slope(self, points: Points) -> Array:
        return self.coefficients @ self.form.t_slopes(*points)


@dataclass(frozen=True)
class Problem:
    loss: Loss
    points: Points
    envelope: Envelope | None = None

    def fit(self, form: Form, start: Array | None = None) -> Fit:
        """The best fit in `form`. Box-Tidwell exponents start from those that it has."""
        if not isinstance(form, BoxTidwell):
            return self.solve(form, start)
        if self.points.t.max() > MIN_TIME_RATIO * self.points.t.min():
            fit, found = self._search(form, start, is_time_free=True)
            if abs(found.t_exponent) < HIGHEST_EXPONENTS[1] - NEAR_BOUND:
                return fit
        fit, _ = self._search(replace(form, t_exponent=1.0), start, is_time_free=False)
        return replace(fit, note="the time exponent is not identified, so it is set to 1")

    def refit(self, other: Fit) -> Fit:
        return self.fit(other.form, other.parameters)

    def solve(self, form: Form, start: Array | None = None) -> Fit:
        """The best coefficients, with any exponents held."""
        terms = form.terms(*self.points)
        constraints = self.envelope.constraints(form) if self.envelope else None
        start = np.zeros(len(terms)) if start is None else start
        parameters, loss = minimise(self.loss, terms, start, constraints)
        return Fit(form, parameters, len(terms), loss)

    def _search(
        self, form: BoxTidwell, start: Array | None, *, is_time_free: bool
    ) -> tuple[Fit, BoxTidwell]:
        """Box and Tidwell's iteration, in a trust region, with an exact refit after each step.

        The envelope's loss has kinks in the exponents. Each step sees the constraints that
        cause them, so it follows a kink where a search on the loss alone would stall.
        """
        fit, reach = self.solve(form, start), 1.0
        for _ in range(MAX_EXPONENT_STEPS):
            step, exponent_step, gain = self._propose(fit, form, reach, is_time_free=is_time_free)
            if gain < LAST_EXPONENT_GAIN:
                break
            moved = form.moved(*exponent_step)
            try:
                trial = self.solve(moved, fit.parameters + step)
            except NoFitError:
                trial = fit
            achieved = (fit.loss - trial.loss) / gain
            if achieved > 0:
                fit, form = trial, moved
            if achieved < 0.4:
                reach = np.abs(exponent_step / LONGEST_EXPONENT_STEP).max() / 3
            elif achieved > 0.75:
                reach = min(1.0, 2 * reach)
        return fit, form

    def _propose(
        self, fit: Fit, form: BoxTidwell, reach: float, *, is_time_free: bool
    ) -> tuple[Array, Array, float]:
        """One Newton step with the surface's derivatives in the exponents as further terms."""
        nudged = [form.moved(NUDGE, 0), form.moved(0, NUDGE)][: 1 + is_time_free]
        free, held = len(nudged), len(fit.parameters)
        terms = form.terms(*self.points)
        index = fit.coefficients @ terms
        derivatives = [(fit.coefficients @ f.terms(*self.points) - index) / NUDGE for f in nudged]
        here = self.loss.expand(
            np.vstack([terms, *derivatives]), np.append(fit.parameters, np.zeros(free))
        )

        exponents = np.array([form.x_exponent, form.t_exponent])
        least = np.maximum(LOWEST_EXPONENTS - exponents, -reach * LONGEST_EXPONENT_STEP)
        most = np.minimum(HIGHEST_EXPONENTS - exponents, reach * LONGEST_EXPONENT_STEP)
        picks = np.eye(held + free)[held:]
        rows, floors = [picks, -picks], [least[:free], -most[:free]]
        if self.envelope:
            limits = self.envelope.constraints(form).on_step_from(fit.parameters)
            shifts = [
                (self.envelope.constraints(f).rows - limits.rows) @ fit.parameters / NUDGE
                for f in nudged
            ]
            rows.append(np.column_stack([limits.rows, *shifts]))
            floors.append(limits.floors)
        exponent_step = np.zeros(2)
        try:
            step, gain = newton_step(here, Constraints(np.vstack(rows), np.concatenate(floors)))
        except NoFitError:  # The surface is flat in an exponent, so no step can gain.
            return np.zeros(held), exponent_step, 0.0
        exponent_step[:free] = np.clip(step[held:], least[:free], most[:free])
        return step[:held], exponent_step, gain
