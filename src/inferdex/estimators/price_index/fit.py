"""Every estimator of one spec, on one sample."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inferdex.estimators.price_index.cells import Array, Cells
from inferdex.estimators.price_index.geks import geks_levels
from inferdex.estimators.price_index.regression import WindowFit, fit_window
from inferdex.estimators.price_index.resampling import Moments, moments, ratio
from inferdex.estimators.price_index.series import Series
from inferdex.estimators.price_index.spec import Spec
from inferdex.estimators.price_index.splicing import rolling_windows, splice_movements

NOTHING_MATCHED = "two months have no priced model in common"
NO_SLOPE = "too few models, or too little overlap or spread in quality, to hold quality fixed"


@dataclass(frozen=True)
class SpecFit:
    cells: Cells
    counts: Array
    moments: Moments
    windows: list[slice]
    window_fits: list[WindowFit]
    series: dict[
        str, Series
    ]  # By estimator. Those that roll are absent if the sample is too short.


def fit_spec(cells: Cells, spec: Spec, counts: Array) -> SpecFit:
    """`counts` says how often each endpoint is in each resample."""
    windows = rolling_windows(cells.month_numbers, spec.window_months)
    # Every estimator's rate covers the rolling one's period, so that they can be compared.
    base = max(windows[0].stop - 2, 0) if windows else 0
    if cells.month_numbers[-1] - cells.month_numbers[base] < spec.min_months:
        windows, base = [], 0
    resampled = moments(cells, counts)
    groups = cells.providers if spec.provider_effects else None

    def regress(
        spans: list[slice], groups: NDArray[np.int64] | None, *, with_quality: bool = True
    ) -> tuple[Series, list[WindowFit]]:
        least = spec.min_endpoints if with_quality else 1
        fits = [
            fit_window(cells, span, groups, with_quality=with_quality, min_endpoints=least)
            for span in spans
        ]
        by_value = splice_movements(spans, [fit.levels for fit in fits], spec.splice)
        if groups is None:
            draws = splice_movements(spans, [resampled.levels(s) for s in spans], spec.splice)
        else:
            influence = splice_movements(spans, [fit.influence for fit in fits], spec.splice)
            draws = _linearised_draws(by_value, influence, counts)
        movements = by_value.mean(axis=1)
        if with_quality:
            movements[cells.overlap < spec.min_overlap] = np.nan
        why = NO_SLOPE if with_quality else NOTHING_MATCHED
        return Series(cells.months, movements, draws, base, why), fits

    series = {"pooled": regress([slice(0, len(cells.months))], groups)[0]}
    window_fits: list[WindowFit] = []
    if windows:
        series["rolling"], window_fits = regress(windows, groups)
    if spec.all_estimators:
        once = np.ones((len(counts), len(cells.x)))
        imputed = moments(cells, once).imputed_movements().mean(axis=1)
        imputed[np.isnan(series["pooled"].movements)] = np.nan
        series["double_imputation"] = replace(
            series["pooled"], movements=imputed, draws=resampled.imputed_movements()
        )
        spans = windows or [slice(0, len(cells.months))]
        series["time_product_dummy"] = regress(spans, np.arange(len(counts)), with_quality=False)[0]
        levels = geks_levels(cells, spans, np.hstack([once[:, :1], counts]))
        geks = splice_movements(spans, levels, spec.splice)
        series["geks_jevons"] = Series(cells.months, geks[:, 0], geks[:, 1:], base, NOTHING_MATCHED)
    return SpecFit(cells, counts, resampled, windows, window_fits, series)


def resample_chain(fit: SpecFit, links: pl.DataFrame) -> Series:
    """Add resamples to a chain, whose links have month, endpoint, log_change and movement."""
    cells = fit.cells
    row = pl.Series(cells.months).search_sorted(links["month"]).to_numpy()
    column = cells.endpoints.search_sorted(links["endpoint"]).to_numpy()
    matched, change = np.zeros((2, *cells.present.shape))
    matched[row, column], change[row, column] = 1, links["log_change"].to_numpy()
    movements = np.full(len(cells.months), np.nan)
    movements[row] = links["movement"].to_numpy()
    draws = ratio(change @ fit.counts, matched @ fit.counts)
    return Series(cells.months, movements, draws, fit.series["pooled"].base, NOTHING_MATCHED)


def _linearised_draws(by_value: Array, influence: Array, counts: Array) -> Array:
    """Fixed effects have no short sums, so a resample moves the fit by its first-order effect."""
    n_values = by_value.shape[1]
    draws = np.empty((len(by_value), counts.shape[1]))
    for value in range(n_values):
        shift = influence[:, value] @ (counts[:, value::n_values] - 1)
        draws[:, value::n_values] = by_value[:, [value]] + shift
    return draws
