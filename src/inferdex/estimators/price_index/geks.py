"""GEKS-Jevons: every matched pair of months in a window, made transitive."""

import numpy as np

from inferdex.estimators.price_index.cells import Array, Cells
from inferdex.estimators.price_index.resampling import ratio


def geks_levels(cells: Cells, windows: list[slice], counts: Array) -> list[Array]:
    """Log levels by month and draw. NaN where two of a window's months share no endpoint."""
    # Windows overlap, so each pair of months is compared once.
    jevons: dict[int, Array] = {}
    levels = []
    for window in windows:
        size = window.stop - window.start
        level = np.zeros((size, counts.shape[1]))
        for month in range(window.start + 1, window.stop):
            if month not in jevons:
                earlier = slice(window.start, month)
                both = cells.present[earlier] * cells.present[month]
                change = both * (cells.y[month] - cells.y[earlier])
                jevons[month] = ratio(change @ counts, both @ counts)
            place = month - window.start
            since = jevons[month][-place:]
            level[place] += since.sum(axis=0)
            level[:place] -= since
        levels.append(level / size)
    return levels
