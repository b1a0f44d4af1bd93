"""The bill for more tasks like those already run."""

import numpy as np
from scipy.special import stdtrit

from inferdex.estimators.workloads.bootstrap import Floats

BILL_LEVELS = np.array([0.05, 0.5, 0.95])


def bill_quantiles(mean: float, mean_se: float, run_sd: float, seen: int, more: int) -> Floats:
    """BILL_LEVELS of the cost of one run each of `more` new tasks, after `seen` were measured.

    The bill is uncertain twice over: new runs vary, and their mean is itself an estimate. Costs are
    skewed and positive, so the two variances are carried on a log scale, with Student's tails.
    """
    if mean == 0:
        return np.zeros(len(BILL_LEVELS))
    new_runs, estimate = np.log1p((np.array([run_sd / np.sqrt(more), mean_se]) / mean) ** 2)
    # A skewed mean's median lies below its expectation: the new runs', and the sample's too.
    centre = (estimate - new_runs) / 2
    spread = np.sqrt(new_runs + estimate) * stdtrit(seen - 1, BILL_LEVELS)
    return np.asarray(more * mean * np.exp(centre + spread))
