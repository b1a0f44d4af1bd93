"""The three functional forms. Each method returns one row per coefficient, one column per point."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Polynomial:
    """(1, x, t), with (x^2, t^2, x t) if quadratic. Time is centred."""

    t_centre: float
    is_quadratic: bool

    def terms(self, x: Array, t: Array) -> Array:
        t = t - self.t_centre
        curvature = [x * x, t * t, x * t] if self.is_quadratic else []
        return np.array([np.ones_like(x), x, t, *curvature])

    def x_slopes(self, x: Array, t: Array) -> Array:
        zero = np.zeros_like(x)
        curvature = [2 * x, zero, t - self.t_centre] if self.is_quadratic else []
        return np.array([zero, zero + 1, zero, *curvature])

    def t_slopes(self, x: Array, t: Array) -> Array:
        zero = np.zeros_like(x)
        curvature = [zero, 2 * (t - self.t_centre), x] if self.is_quadratic else []
        return np.array([zero, zero, zero + 1, *curvature])

    def reported(self, coefficients: Array) -> Array:
        return coefficients


@dataclass(frozen=True)
class BoxTidwell:
    """(1, p, q, p q), where p and q are Box-Cox transforms of exp(x) and of t.

    Both are taken about the sample's centre. That spans the same surfaces as the plain
    transforms, whose coefficients reach 1e5 and cancel, but keeps the fit well conditioned.
    """

    x_centre: float
    t_centre: float
    x_exponent: float = 0.0
    t_exponent: float = 1.0

    def moved(self, x_step: float, t_step: float) -> "BoxTidwell":
        return replace(
            self, x_exponent=self.x_exponent + x_step, t_exponent=self.t_exponent + t_step
        )

    def terms(self, x: Array, t: Array) -> Array:
        p, q = self._p(x), self._q(t)
        return np.array([np.ones_like(p), p, q, p * q])

    def x_slopes(self, x: Array, t: Array) -> Array:
        slope, zero = np.exp(self.x_exponent * (x - self.x_centre)), np.zeros_like(x)
        return np.array([zero, slope, zero, slope * self._q(t)])

    def t_slopes(self, x: Array, t: Array) -> Array:
        slope, zero = (t / self.t_centre) ** self.t_exponent / t, np.zeros_like(x)
        return np.array([zero, zero, slope, slope * self._p(x)])

    def reported(self, coefficients: Array) -> Array:
        """The coefficients of the plain, uncentred transforms."""
        p_at_zero, q_at_one = self._p(np.zeros(1))[0], self._q(np.ones(1))[0]
        p_basis = [[1, p_at_zero], [0, np.exp(-self.x_exponent * self.x_centre)]]
        q_basis = [[1, q_at_one], [0, self.t_centre**-self.t_exponent]]
        plain: Array = np.kron(q_basis, p_basis) @ coefficients
        return plain

    def _p(self, x: Array) -> Array:
        return _box_cox(x - self.x_centre, self.x_exponent)

    def _q(self, t: Array) -> Array:
        return _box_cox(np.log(t / self.t_centre), self.t_exponent)


Form = Polynomial | BoxTidwell


def _box_cox(logs: Array, exponent: float) -> Array:
    return logs if exponent == 0 else np.expm1(exponent * logs) / exponent
