"""What each window's regression says about itself, and the errors of its newest movement."""

from collections.abc import Iterator

import numpy as np

from inferdex.estimators.price_index.cells import Array
from inferdex.estimators.price_index.fit import SpecFit
from inferdex.estimators.price_index.series import rubin


def newest_movements(fit: SpecFit) -> tuple[Array, Array]:
    """Each window's last movement and its clustered variance, by month and plausible value."""
    movements, variances = np.full((2, len(fit.cells.months), len(fit.cells.x)), np.nan)
    for window, each in zip(fit.windows, fit.window_fits, strict=True):
        if len(each.levels) > 1:
            movements[window.stop - 1] = each.levels[-1] - each.levels[-2]
            # The contrast comes first: neighbouring month effects share most of their error.
            variances[window.stop - 1] = ((each.influence[-1] - each.influence[-2]) ** 2).sum(
                axis=1
            )
    return movements, variances


def window_rows(fit: SpecFit) -> Iterator[dict[str, object]]:
    movements, variances = newest_movements(fit)
    for window, each in zip(fit.windows, fit.window_fits, strict=True):
        end = window.stop - 1
        within, between = rubin(movements[end], variances[end])
        apart = sum(rubin(each.levels[-2:], (each.influence[-2:] ** 2).sum(axis=2)))
        has_values = len(fit.cells.x) > 1 and within + between > 0
        yield {
            "month": fit.cells.months[end],
            "n_endpoints": int(fit.cells.present[end].sum()),
            "slope": each.slope.mean(),
            "slope_se": np.sqrt(sum(rubin(each.slope, (each.slope_influence**2).sum(axis=1)))),
            "overlap": fit.cells.overlap[end],
            "movement": movements[end].mean(),
            "movement_se": np.sqrt(within + between),
            "naive_movement_se": np.sqrt(np.sum(apart)),
            "capability_share": between / (within + between) if has_values else None,
        }
