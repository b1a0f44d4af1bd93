"""The index of one part of the market, such as a maker, at the whole market's quality slope."""

from dataclasses import replace

import numpy as np
import polars as pl

from inferdex.estimators.price_index.fit import SpecFit
from inferdex.estimators.price_index.resampling import moments
from inferdex.estimators.price_index.series import Series
from inferdex.estimators.price_index.splicing import splice_movements


def segment_series(
    fit: SpecFit, endpoints: pl.Series, *, min_endpoints: int, min_months: int
) -> Series:
    """A segment has too few models, or too narrow a range of quality, for a slope of its own.

    The rate covers the latest run of months in which it had `min_endpoints` on sale.
    """
    cells, market = fit.cells, fit.series["rolling"]
    inside = cells.endpoints.is_in(endpoints.implode()).to_numpy()
    arrays = {name: getattr(cells, name)[..., inside] for name in ("present", "y", "x", "xx", "xy")}
    part = replace(cells, **arrays)
    point = moments(part, np.ones((inside.sum(), len(cells.x))))
    resampled = moments(part, fit.counts[inside])
    pairs = list(zip(fit.windows, fit.window_fits, strict=True))
    levels = [point.levels(window, window_fit.slope).mean(axis=1) for window, window_fit in pairs]
    draws = [resampled.levels(window, fit.moments.slope(window)) for window in fit.windows]
    movements = splice_movements(fit.windows, levels, "movement")
    is_thin = part.present.sum(axis=1) < min_endpoints
    movements[1:][is_thin[1:] | is_thin[:-1]] = np.nan
    start = np.flatnonzero(is_thin).max(initial=-1) + 1
    return Series(
        cells.months,
        movements,
        splice_movements(fit.windows, draws, "movement"),
        max(market.base, min(int(start), len(cells.months) - 1 - min_months)),
        f"fewer than {min_endpoints} of its models were on sale",
    )
