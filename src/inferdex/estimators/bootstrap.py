"""Resamples as counts, so that a bootstrap of sums is one matrix product."""

import numpy as np
from numpy.typing import NDArray


def times_picked(picks: NDArray[np.int64]) -> NDArray[np.float64]:
    """Each row of `picks` draws n of n items. Returns how often it drew each one."""
    places = picks + picks.shape[1] * np.arange(len(picks))[:, None]
    return np.bincount(places.ravel(), minlength=picks.size).reshape(picks.shape).astype(np.float64)
