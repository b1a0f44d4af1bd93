"""The endpoint bootstrap. Five sums a month are enough, so all resamples are one product."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from inferdex.estimators.bootstrap import times_picked
from inferdex.estimators.price_index.cells import Array, Cells
from inferdex.estimators.price_index.regression import NO_VARIATION


class Resamples:
    """How often each endpoint is drawn. Specs that share one can be compared draw by draw."""

    def __init__(self, endpoints: pl.Series, *, draws: int, seed: int) -> None:
        self.endpoints = endpoints.unique().sort()
        n = len(self.endpoints)
        picks = np.random.default_rng(seed).integers(n, size=(draws, n))
        self._counts = np.ascontiguousarray(times_picked(picks).T)

    def counts(self, endpoints: pl.Series) -> Array:
        """By endpoint and draw."""
        counts: Array = self._counts[self.endpoints.search_sorted(endpoints).to_numpy()]
        return counts


def ratio(top: Array, bottom: Array) -> Array:
    """NaN where there is nothing to divide by."""
    quotient: Array = np.divide(top, bottom, out=np.full(top.shape, np.nan), where=bottom > 0)
    return quotient


@dataclass(frozen=True)
class Moments:
    """By month and draw: the means, and the centred sums of squares and products."""

    x: Array
    y: Array
    xx: Array
    xy: Array
    floor: float

    def slope(self, window: slice) -> Array:
        xx = self.xx[window].sum(axis=0)
        return ratio(self.xy[window].sum(axis=0), np.where(xx > self.floor, xx, 0))

    def levels(self, window: slice, slope: Array | None = None) -> Array:
        return self.y[window] - (self.slope(window) if slope is None else slope) * self.x[window]

    def imputed_movements(self) -> Array:
        """Double imputation: each month's own regression prices both months' mean quality."""
        slopes = np.stack([self.slope(slice(t, t + 1)) for t in range(len(self.x))])
        change = np.diff(self.y, axis=0) - (slopes[1:] + slopes[:-1]) / 2 * np.diff(self.x, axis=0)
        return np.vstack([np.full_like(self.y[:1], np.nan), change])


def moments(cells: Cells, counts: Array) -> Moments:
    """The draws take the plausible values in turn, so that they carry both kinds of error."""
    n_values = len(cells.x)
    n, y = cells.present @ counts, cells.y @ counts
    x, xx, xy = sums = np.empty((3, *n.shape))
    for value in range(n_values):
        turn = np.ascontiguousarray(counts[:, value::n_values])
        sums[:, :, value::n_values] = (
            np.stack([cells.x[value], cells.xx[value], cells.xy[value]]) @ turn
        )
    mean_x, mean_y = ratio(x, n), ratio(y, n)
    return Moments(
        x=mean_x,
        y=mean_y,
        xx=np.nan_to_num(xx - x * mean_x),
        xy=np.nan_to_num(xy - x * mean_y),
        floor=NO_VARIATION * float(np.abs(cells.xx[0]).sum()) / len(n),
    )
