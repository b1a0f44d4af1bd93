"""Resampling tasks, as one matrix product."""

import numpy as np
from numpy.typing import NDArray

from inferdex.estimators.bootstrap import times_picked

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

# With fewer tasks than this, a bootstrap is far too sure of itself.
MIN_TASKS = 10
MAX_BLOCKS = 1000
INTERVAL = (0.025, 0.975)


class TaskBootstrap:
    """The same resamples of `n_tasks` tasks for every column that it is given.

    Past MAX_BLOCKS tasks, they are dealt at random into that many blocks and the blocks are
    resampled. Sums then have the same sampling distribution, at a fixed cost per draw.
    """

    def __init__(self, n_tasks: int, *, draws: int, seed: int) -> None:
        if draws < 1:
            raise ValueError(f"A bootstrap needs at least one draw, not {draws}.")
        generator = np.random.default_rng(seed)
        self._n_blocks = n_blocks = min(n_tasks, MAX_BLOCKS)
        self._block_of = generator.permutation(n_tasks) % n_blocks
        self._counts = times_picked(generator.integers(n_blocks, size=(draws, n_blocks)))

    def sums(self, values: Floats, tasks: Ints | None = None) -> Floats:
        """Each resample's sum of each column. Rows are all the tasks, or those of `tasks`."""
        blocks = self._block_of if tasks is None else self._block_of[tasks]
        folded = [np.bincount(blocks, column, self._n_blocks) for column in values.T]
        return self._counts @ np.array(folded).T


def ratio_interval(numerators: Floats, denominators: Floats) -> tuple[float | None, float | None]:
    """The 95% percentile interval of a ratio. An end that is unbounded is None."""
    is_defined = (denominators != 0) | (numerators != 0)
    if not is_defined.any():
        return None, None
    with np.errstate(divide="ignore"):
        ratios = numerators[is_defined] / denominators[is_defined]
    ratios.sort()
    low, high = (ratios[round(share * (len(ratios) - 1))] for share in INTERVAL)
    return (float(low) if np.isfinite(low) else None, float(high) if np.isfinite(high) else None)
