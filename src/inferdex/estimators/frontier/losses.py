"""The losses of Models 1 to 3: least squares for cost, and the fractional logit for accuracy."""

from dataclasses import dataclass

import numpy as np

from inferdex.estimators.frontier.forms import Array
from inferdex.estimators.frontier.solver import Expansion


@dataclass
class SquaredError:
    log_costs: Array
    is_quadratic: bool = True

    def expand(self, terms: Array, parameters: Array) -> Expansion:
        errors = parameters @ terms - self.log_costs
        n = len(errors)
        return Expansion(
            float(errors @ errors) / n, terms @ errors * (2 / n), terms @ terms.T * (2 / n)
        )


@dataclass
class FractionalLogit:
    accuracies: Array
    is_quadratic: bool = False

    def expand(self, terms: Array, parameters: Array) -> Expansion:
        z = parameters @ terms
        softplus, fitted, variance = logistic_parts(z)
        n = len(z)
        return Expansion(
            (softplus.sum() - self.accuracies @ z) / n,
            terms @ (fitted - self.accuracies) / n,
            (terms * variance) @ terms.T / n,
        )


def logistic_parts(z: Array) -> tuple[Array, Array, Array]:
    """ln(1 + e^z) and its first two derivatives, from one exponential that cannot overflow."""
    capped = np.minimum(z, 40.0)
    odds = np.exp(capped)
    total = 1 + odds
    fitted = odds / total
    return np.log(total) + (z - capped), fitted, fitted / total
