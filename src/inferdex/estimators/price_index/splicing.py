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

    The first window gives all of its movements, and each later one gives only its last.
    """
    first = windows[0]
    movements = np.full((windows[-1].stop, *levels[0].shape[1:]), np.nan)
    movements[first.start + 1 : first.stop] = np.diff(levels[0], axis=0)
    for before, old, window, new in zip(windows, levels, windows[1:], levels[1:], strict=False):
        shared = len(new) - 1
        if not shared:
            continue
        if splice == "movement":
            movements[window.stop - 1] = new[-1] - new[-2]
            continue
        half = min(len(new) // 2, shared - 1)
        links = {"window": [0], "half": [half], "mean": list(range(shared))}[splice]
        old_shared = old[window.start - before.start :]
        growth = (new[-1] - new[links]) - (old_shared[-1] - old_shared[links])
        movements[window.stop - 1] = growth.mean(axis=0)
    return movements
