"""An index as monthly log movements, with its resamples, and the rates and levels made of them."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from inferdex.estimators.price_index.cells import Array

COVERAGE = 0.95


@dataclass(frozen=True)
class Estimate:
    value: float
    draws: Array

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.draws - other.draws)

    def columns(self) -> dict[str, float]:
        (low,), (high,) = percentile_band(self.draws[None])
        if np.isnan(self.value):
            low = high = np.nan
        return {"rate": self.value, "low": low, "high": high}

    @property
    def n_dropped(self) -> int:
        return int(np.isnan(self.draws).sum())


@dataclass(frozen=True)
class Series:
    months: list[date]
    movements: Array  # Since the previous month in `months`. NaN where not identified.
    draws: Array  # By month and draw.
    base: int  # The place in `months` from which the rate is measured.
    why_missing: str  # What a NaN movement means.

    def span(self, first: date | None = None, last: date | None = None) -> tuple[slice, float]:
        """The movements from `first` to `last`, and the years that they cover."""
        first, last = first or self.months[self.base], last or self.months[-1]
        years = (last.year - first.year) + (last.month - first.month) / 12
        return slice(self.months.index(first) + 1, self.months.index(last) + 1), years

    def rate(self, first: date | None = None, last: date | None = None) -> Estimate:
        steps, years = self.span(first, last)
        if years <= 0:
            return Estimate(np.nan, np.full(self.draws.shape[1], np.nan))
        return Estimate(self.movements[steps].sum() / years, self.draws[steps].sum(axis=0) / years)

    def reason(self) -> str | None:
        steps, years = self.span()
        if years <= 0:
            return "there is only one month of prices"
        missing = np.flatnonzero(np.isnan(self.movements[steps]))
        if len(missing):
            return f"{self.months[steps][missing[0]]:%Y-%m}: {self.why_missing}"
        return None

    def levels(self) -> tuple[Array, Array, Array]:
        """The index and its band, at 100 in the base month."""
        level = self._cumulated(self.movements[:, None])[:, 0]
        low, high = percentile_band(self._cumulated(self.draws))
        with np.errstate(over="ignore"):
            level, low, high = 100 * np.exp([level, low + 0 * level, high + 0 * level])
        return level, low, high

    def _cumulated(self, movements: Array) -> Array:
        before = -np.cumsum(movements[self.base : 0 : -1], axis=0)[::-1]
        after = np.cumsum(movements[self.base + 1 :], axis=0)
        return np.vstack([before, np.zeros_like(movements[:1]), after])


def percentile_band(draws: Array) -> tuple[Array, Array]:
    """Percentiles of each row's usable draws. NaN where most of them had to be dropped."""
    ordered = np.sort(draws, axis=1)
    n_usable = np.count_nonzero(~np.isnan(ordered), axis=1)
    tail = ((n_usable - 1).clip(min=0) * (1 - COVERAGE) / 2).round().astype(int)
    rows, enough = np.arange(len(draws)), n_usable > draws.shape[1] / 2
    low, high = ordered[rows, tail], ordered[rows, n_usable - 1 - tail]
    return np.where(enough, low, np.nan), np.where(enough, high, np.nan)


def rubin(estimates: Array, variances: Array) -> tuple[Array, Array]:
    """The variance within and between plausible values, which lie along the last axis."""
    n_values = estimates.shape[-1]
    between = (1 + 1 / n_values) * estimates.var(axis=-1, ddof=min(1, n_values - 1))
    return variances.mean(axis=-1), between
