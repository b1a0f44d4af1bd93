"""Rolling windows, and how their levels are joined into one series of monthly movements."""

import numpy as np
from numpy.typing import NDArray

from inferdex.estimators.price_index.cells import Array
from inferdex.estimators.price_index.spec import Splice


def rolling_windows(month_numbers: NDArray[np.int64], length: int) -> list[slice]:
    """Each window covers `length` calendar months, whether or not all of them were captured."""
    starts = np.searchsorted(month_numbers, month_numbers - length + 1)
    return [
        slice(int(starts[end]), end + 1)
        for end in range(len(month_numbers))
        if month_numbers[end] - month_numbers[0] >= length - 1
    ]


def splice_movements(windows: list[slice], levels: list[Array], splice: Splice) -> Array:
    """Log movements by month, from each window's log levels. Further axes are carried along.

    The first window gives all of its movements, and each later one gives only its last. It is
    spliced on the published series: the new window's growth since a link month extends that
    month's published level.
    """
    first = windows[0]
    movements = np.full((windows[-1].stop, *levels[0].shape[1:]), np.nan)
    movements[first.start + 1 : first.stop] = np.diff(levels[0], axis=0)
    for window, new in zip(windows[1:], levels[1:], strict=True):
        if shared := len(new) - 1:
            links = {
                "movement": [shared - 1],
                "window": [0],
                "half": [min(len(new) // 2, shared - 1)],
                "mean": range(shared),
            }[splice]
            end = window.stop - 1
            published = (movements[window.start + link + 1 : end].sum(axis=0) for link in links)
            since = (new[-1] - new[link] for link in links)
            movements[end] = (sum(since) - sum(published)) / len(links)
    return movements
