"""One window's time-dummy regression, with each endpoint's influence on its coefficients."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inferdex.estimators.price_index.cells import Array, Cells

# Below this share of its total, the variation in quality that is left is rounding error.
NO_VARIATION = 1e-9


@dataclass(frozen=True)
class WindowFit:
    """NaN where the window identifies nothing. Squared influences sum to the CR0 variance."""

    levels: Array  # By month and plausible value, with the first month at zero.
    influence: Array  # By month, plausible value and endpoint.
    slope: Array
    slope_influence: Array


def fit_window(
    cells: Cells,
    window: slice,
    groups: NDArray[np.int64] | None = None,
    *,
    with_quality: bool = True,
    min_endpoints: int = 2,
) -> WindowFit:
    """Regress log price on month dummies, quality and one fixed effect per group.

    With each endpoint as its own group and no quality, this is the time-product dummy.
    """
    present, y, x = cells.present[window], cells.y[window], cells.x[:, window]
    effects = _Effects(present, groups)
    y_months, y_rest = effects.split(y)
    x_months, x_rest = effects.split(x)
    # Effort settings of one endpoint also differ among themselves.
    xx = (x_rest * x_rest + cells.xx[:, window] - x * x).sum(axis=1)
    xy = (x_rest * y_rest + cells.xy[:, window] - x * y).sum(axis=1)
    spread = xx.sum(axis=1)
    spread[spread <= NO_VARIATION * np.abs(cells.xx[:, window]).sum(axis=(1, 2))] = np.nan
    slope = xy.sum(axis=1) / spread
    slope_influence = (xy - slope[:, None] * xx) / spread[:, None]
    if not with_quality:
        slope, slope_influence = np.zeros_like(slope), np.zeros_like(slope_influence)
    if not effects.is_connected or present.any(axis=0).sum() < min_endpoints:
        slope = np.full_like(slope, np.nan)
    levels = (y_months - slope[:, None] * x_months).T
    influence = effects.month_influence(y_rest - slope[:, None, None] * x_rest)
    influence = (influence - x_months[:, :, None] * slope_influence[:, None]).swapaxes(0, 1)
    return WindowFit(levels - levels[0], influence - influence[0], slope, slope_influence)


class _Effects:
    """Projects on month and group dummies. The groups are swept out, so many cost little."""

    def __init__(self, present: Array, groups: NDArray[np.int64] | None) -> None:
        self.present = present
        self.groups = np.zeros(present.shape[1], dtype=np.int64) if groups is None else groups
        counts = self._by_group(present)
        self.sizes = counts.sum(axis=0).clip(min=1)
        self.month_shares = (counts / self.sizes)[:, self.groups]
        normal = np.diag(present.sum(axis=1)) - self.month_shares @ present.T
        self.is_connected = np.linalg.matrix_rank(normal, tol=1e-8) == len(present) - 1
        self.inverse = np.linalg.pinv(normal, rcond=1e-10, hermitian=True)

    def month_influence(self, values: Array) -> Array:
        swept: Array = values - self.month_shares * values.sum(axis=-2, keepdims=True)
        return self.inverse @ swept

    def split(self, values: Array) -> tuple[Array, Array]:
        """The month effects in `values`, and what neither months nor groups explain."""
        totals = values.sum(axis=-1) - values.sum(axis=-2) @ self.month_shares.T
        months = totals @ self.inverse
        rest = values - months[..., None] * self.present
        means = self._by_group(rest.sum(axis=-2)) / self.sizes
        return months, rest - means[..., None, self.groups] * self.present

    def _by_group(self, values: Array) -> Array:
        rows = [np.bincount(self.groups, row) for row in np.atleast_2d(values)]
        return np.reshape(rows, (*values.shape[:-1], -1)).astype(np.float64)
