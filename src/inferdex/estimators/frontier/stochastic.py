"""Likelihoods of the stochastic frontiers, with one half-normal inefficiency per curve.

A curve is the runs of one model at one effort. The log of the inefficiency's scale is linear in
the rows of `drivers`: a constant and, where the spread varies, centred time.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr, ndtri

from inferdex.estimators.frontier.forms import Array
from inferdex.estimators.frontier.losses import logistic_parts
from inferdex.estimators.frontier.solver import Expansion

LOG_ROOT_TWO_PI = np.log(2 * np.pi) / 2
HALF_NORMAL_MEAN = np.sqrt(2 / np.pi)
_ROOTS, _WEIGHTS = np.polynomial.legendre.leggauss(64)
HALF_NORMAL_NODES = ndtri((3 + _ROOTS) / 4)
LOG_NODE_WEIGHTS = np.log(_WEIGHTS / 2)


@dataclass
class Curves:
    """Which curve each run is on. The runs of a curve are adjacent."""

    labels: NDArray[np.int64]

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.labels, prepend=self.labels[0] - 1))

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        return np.diff(self.starts, append=len(self.labels))

    def sums(self, values: Array) -> Array:
        return np.add.reduceat(values, self.starts, axis=-1)

    def means(self, values: Array) -> Array:
        return self.sums(values) / self.sizes

    def spread(self, values: Array) -> Array:
        """A curve's value, for each of its runs."""
        return np.repeat(values, self.sizes, axis=-1)


@dataclass
class CostLikelihood:
    """ln cost = z + inefficiency + normal noise. Own parameters: the drivers', then ln noise."""

    log_costs: Array
    curves: Curves
    drivers: Array
    is_quadratic: bool = False

    def start(self, terms: Array, coefficients: Array) -> Array:
        """Moment estimates, from the least-squares fit."""
        errors = self.log_costs - coefficients @ terms
        means = self.curves.means(errors)
        scale = 1.3 * means.std() + 0.1 * errors.std()
        noise = max((errors - self.curves.spread(means)).std(), 0.3 * errors.std())
        shifted = coefficients - np.eye(len(terms))[0] * HALF_NORMAL_MEAN * scale
        return np.concatenate([np.log([scale, noise]), shifted])

    def loss_without_inefficiency(self, squared_error: float) -> float:
        return float(LOG_ROOT_TWO_PI + (np.log(squared_error) + 1) / 2)

    def expand(self, terms: Array, parameters: Array) -> Expansion:
        noise_at, sizes, n = len(self.drivers), self.curves.sizes, len(self.log_costs)
        log_noise, coefficients = parameters[noise_at], parameters[noise_at + 1 :]
        mean_terms = self.curves.means(terms)
        mean_errors = self.curves.means(self.log_costs) - coefficients @ mean_terms

        # Between curves: the mean error is skew-normal. Each d_ array is a gradient per curve.
        d_scale, d_noise, d_error = np.zeros((3, len(parameters), len(sizes)))
        d_scale[:noise_at], d_noise[noise_at], d_error[noise_at + 1 :] = (
            self.drivers,
            1,
            -mean_terms,
        )
        scale = np.exp(parameters[:noise_at] @ self.drivers)
        noise = np.exp(log_noise) / np.sqrt(sizes)
        total = np.hypot(scale, noise)
        share = (scale / total) ** 2
        d_ratio = d_scale - d_noise
        d_total = d_noise + share * d_ratio
        d_skew = d_ratio - d_total
        skew = scale / (noise * total)
        standard, tail = mean_errors / total, mean_errors * skew
        d_standard, d_tail = d_error / total - standard * d_total, d_error * skew + tail * d_skew
        log_tail = log_ndtr(tail)
        mills = np.exp(-tail * tail / 2 - LOG_ROOT_TWO_PI - log_tail)
        value = (np.log(total * np.sqrt(sizes) / 2) + standard**2 / 2 - log_tail).sum()
        gradient = d_total.sum(axis=1) + d_standard @ standard - d_tail @ mills
        cross = d_error @ (d_total * (standard / total) + d_skew * (mills * skew)).T
        hessian = (
            (d_ratio * (2 * share * (1 - share) * (1 - standard**2 + mills * tail))) @ d_ratio.T
            + d_standard @ d_standard.T
            + (d_total * standard**2) @ d_total.T
            + (d_tail * (mills * (mills + tail))) @ d_tail.T
            - (d_skew * (mills * tail)) @ d_skew.T
            - cross
            - cross.T
        )

        # Within curves: plain normal noise. Its row joins the terms', as its parameter does theirs.
        errors = self.log_costs - coefficients @ terms - self.curves.spread(mean_errors)
        within = np.vstack([errors, terms - self.curves.spread(mean_terms)]) / np.exp(log_noise)
        products = within @ within.T
        value += (n - len(sizes)) * log_noise + products[0, 0] / 2
        gradient[noise_at] += n - len(sizes)
        gradient[noise_at:] -= products[0]
        products[0] *= 2
        products[1:, 0] *= 2
        hessian[noise_at:, noise_at:] += products
        return Expansion(value / n + LOG_ROOT_TWO_PI, gradient / n, hessian / n)


@dataclass
class AccuracyLikelihood:
    """A fractional logit in z - inefficiency, integrated by Gauss-Legendre quadrature."""

    accuracies: Array
    curves: Curves
    drivers: Array
    is_quadratic: bool = False

    def start(self, terms: Array, coefficients: Array) -> Array | None:
        """From the plain logit fit. None if curves differ no more than its own noise explains."""
        _, fitted, variance = logistic_parts(coefficients @ terms)
        information = self.curves.sums(variance)
        excess = (self.curves.sums(self.accuracies - fitted) ** 2 - information).sum()
        if excess <= 0:
            return None
        scale = np.sqrt(excess / (information**2).sum() / (1 - HALF_NORMAL_MEAN**2))
        shifted = coefficients + np.eye(len(terms))[0] * HALF_NORMAL_MEAN * scale
        return np.concatenate([np.log([scale]), shifted])

    def loss_without_inefficiency(self, logit_loss: float) -> float:
        return logit_loss

    def expand(self, terms: Array, parameters: Array) -> Expansion:
        own, curves, n = len(self.drivers), self.curves, len(self.accuracies)
        # Arrays have a row per quadrature node, and a column per curve or per run.
        shortfall = np.outer(HALF_NORMAL_NODES, np.exp(parameters[:own] @ self.drivers))
        z = parameters[own:] @ terms - curves.spread(shortfall)
        softplus, fitted, variance = logistic_parts(z)
        log_joint = curves.sums(self.accuracies * z - softplus) + LOG_NODE_WEIGHTS[:, None]
        peak = log_joint.max(axis=0)
        joint = np.exp(log_joint - peak)
        posterior = joint / joint.sum(axis=0)

        # Louis's identity: the expected curvature at a node, less the variance of its slope.
        errors = fitted - self.accuracies
        scale_slope = -shortfall * curves.sums(errors)
        slopes = np.array(
            [scale_slope * row for row in self.drivers] + [curves.sums(errors * r) for r in terms]
        )
        mean_slopes = (slopes * posterior).sum(axis=1)
        deviations = ((slopes - mean_slopes[:, None]) * np.sqrt(posterior)).reshape(len(slopes), -1)
        hessian = -deviations @ deviations.T
        weights = variance * curves.spread(posterior)
        scale_curvature = shortfall**2 * curves.sums(weights) + posterior * scale_slope
        pull = HALF_NORMAL_NODES @ weights * curves.spread(shortfall[0] / HALF_NORMAL_NODES[0])
        cross = self.drivers @ curves.sums(terms * pull).T
        hessian[:own, :own] += (self.drivers * scale_curvature.sum(axis=0)) @ self.drivers.T
        hessian[:own, own:] -= cross
        hessian[own:, :own] -= cross.T
        hessian[own:, own:] += (terms * weights.sum(axis=0)) @ terms.T
        value = -(peak + np.log(joint.sum(axis=0))).sum()
        return Expansion(value / n, mean_slopes.sum(axis=1) / n, hessian / n)
