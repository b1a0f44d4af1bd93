"""ECI's bootstrap by scipy's `least_squares`, with an exact sparse Jacobian and warm starts."""

import numpy as np
import polars as pl
from scipy import optimize, sparse, special

from inferdex.estimators.capability.eci import EciSettings
from inferdex.estimators.capability.eci_curve import RIDGE, SQUEEZE, resample_within


def bootstrap_eci(cells: pl.DataFrame, settings: EciSettings) -> pl.DataFrame:
    """Each model's value and interval, from the same resamples as `fit_eci` draws."""
    cells = cells.sort("model", "benchmark")
    models, model = np.unique(cells["model"].to_numpy(), return_inverse=True)
    benchmarks, item = np.unique(cells["benchmark"].to_numpy(), return_inverse=True)
    observed = cells["performance"].clip(SQUEEZE, 1 - SQUEEZE).to_numpy()
    m, k = len(models), len(benchmarks)
    is_free = np.concatenate([np.ones(m + k, dtype=bool), benchmarks != settings.reference])
    lower = np.concatenate([np.full(m + k, -10.0), np.full(k, 0.1)])[is_free]
    penalty = np.sqrt(RIDGE / is_free.sum())
    places = (np.tile(np.arange(len(model)), 3), np.concatenate([model, m + item, m + k + item]))

    def curve(free: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        values = np.ones(len(is_free))
        values[is_free] = free
        gap, slope = values[model] - values[m + item], values[m + k + item]
        return special.expit(slope * gap), gap, slope

    def residuals(free: np.ndarray, root_weight: np.ndarray) -> np.ndarray:
        return np.concatenate([root_weight * (curve(free)[0] - observed), penalty * free])

    def jacobian(free: np.ndarray, root_weight: np.ndarray) -> sparse.sparray:
        fitted, gap, slope = curve(free)
        rise = root_weight * fitted * (1 - fitted)
        cells = sparse.csc_array(
            (np.concatenate([rise * slope, -rise * slope, rise * gap]), places)
        )
        return sparse.vstack([cells[:, is_free], penalty * sparse.eye_array(len(free))], "csr")

    def solve(start: np.ndarray, weight: np.ndarray) -> np.ndarray:
        arguments = (np.sqrt(weight),)
        return optimize.least_squares(residuals, start, jacobian, (lower, 10), args=arguments).x

    main = solve(np.concatenate([np.zeros(m + k), np.ones(k - 1)]), np.ones(len(model)))
    weights = resample_within(model, settings.draws, np.random.default_rng(settings.seed))
    raw = np.array([main, *(solve(main, weight) for weight in weights)])[:, :m]
    low, high = (raw[:, models == name] for name in (settings.low_anchor, settings.high_anchor))
    points = 130 + 20 * (raw - low) / (high - low)
    ends = np.quantile(points[1:], [(1 - settings.level) / 2, (1 + settings.level) / 2], axis=0)
    return pl.DataFrame(
        {"model": list(models), "value": points[0], "low": ends[0], "high": ends[1]}
    )
