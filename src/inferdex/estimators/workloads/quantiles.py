"""Quantiles of cost, and the usage of the tasks that sit at one."""

import numpy as np

from inferdex.estimators.workloads.bootstrap import Floats

QUANTILES = np.array([1, 5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 75, 80, 85, 90, 95, 99]) / 100


def sorted_quantiles(costs: Floats, levels: Floats, counts: Floats | None = None) -> Floats:
    """Linearly interpolated quantiles of ascending `costs`, each repeated `counts` times."""
    places = levels * ((len(costs) if counts is None else counts.sum()) - 1)
    ranks = np.stack([np.floor(places), np.ceil(places)]).astype(np.intp)
    below, above = costs[ranks if counts is None else counts.cumsum().searchsorted(ranks, "right")]
    return np.asarray(below + (places - ranks[0]) * (above - below))


def weights_at_quantile(costs: Floats, level: float) -> tuple[slice, Floats]:
    """Weights on the tasks near a quantile of ascending `costs`, under which it is their mean.

    The one task at a quantile is an accident of the sample. So the tasks within a standard error
    of its rank stand for it, those below and those above mixed in the proportion that gives the
    quantile exactly. Cost is a sum of token classes, so their weighted means add up to it too.
    """
    n_tasks = len(costs)
    place = level * (n_tasks - 1)
    below, above = int(np.floor(place)), int(np.ceil(place))
    quantile = costs[below] + (place - below) * (costs[above] - costs[below])
    reach = int(np.sqrt(n_tasks * level * (1 - level)))
    start, stop = max(below - reach, 0), min(above + reach + 1, n_tasks)
    low, high = costs[start : below + 1].mean(), costs[above:stop].mean()
    upper_share = min(max((quantile - low) / (high - low), 0), 1) if high > low else 0.5
    weights = np.zeros(stop - start)
    weights[: below + 1 - start] += (1 - upper_share) / (below + 1 - start)
    weights[above - start :] += upper_share / (stop - above)
    return slice(start, stop), weights
