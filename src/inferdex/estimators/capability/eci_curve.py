"""ECI's response curve: performance = logistic(slope * (capability - difficulty))."""

import numpy as np

from inferdex.estimators.bootstrap import times_picked
from inferdex.estimators.capability.arrow_system import Codes, Floats
from inferdex.estimators.capability.latent_trait import Loss, Misfit

SQUEEZE = 0.001
RIDGE = 0.1  # Divided by the number of parameters.
MAX_PREDICTOR = 40.0


def logistic(predictor: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.maximum(predictor, -MAX_PREDICTOR)))


def squared_error(performance: Floats, weight: Floats) -> Loss:
    def loss(predictor: Floats) -> Misfit:
        fitted = logistic(predictor)
        residual, rise = fitted - performance, fitted * (1 - fitted)
        weighted = weight * rise
        gradient, expected = weighted * residual, weighted * rise
        value = float(weight @ residual**2) / 2
        return Misfit(value, gradient, expected + gradient * (1 - 2 * fitted), expected)

    return loss


def resample_within(model: Codes, draws: int, rng: np.random.Generator) -> Floats:
    """How often each cell is picked, draws by cells, when each model's cells are resampled.

    `model` must be sorted.
    """
    sizes = np.bincount(model)
    picks = (np.cumsum(sizes) - sizes)[model] + rng.integers(sizes[model], size=(draws, len(model)))
    return times_picked(picks)


def spread_of(draws: Floats, level: float) -> dict[str, Floats]:
    """The standard error and percentile interval of each column; NaN marks a draw to leave out."""
    usable = np.isfinite(draws).sum(axis=0) >= 2
    se, ends = np.full(draws.shape[1], np.nan), np.full((2, draws.shape[1]), np.nan)
    if usable.any():
        kept = draws[:, usable]
        quantile = np.nanquantile if np.isnan(kept).any() else np.quantile
        se[usable] = np.nanstd(kept, axis=0, ddof=1)
        ends[:, usable] = quantile(kept, [(1 - level) / 2, (1 + level) / 2], axis=0)
    return {"se": se, "low": ends[0], "high": ends[1]}
