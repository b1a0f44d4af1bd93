"""The rate of decline by how long ago a level was the state of the art."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.special import logit

from inferdex.estimators.frontier.fitting import Fit, Points
from inferdex.estimators.frontier.sides import Side

LAST_QUARTER = 8


def rates_since_debut(fit: Fit, side: Side, runs: pl.DataFrame) -> Iterator[tuple[int, float, int]]:
    """Each number of quarters, with the mean slope and the count of levels that the data reach.

    A level's debut is read from a straight line through the logit of the best score so far.
    """
    dates, date_of_run = np.unique(runs["years"].to_numpy(), return_inverse=True)
    best = np.zeros(len(dates))
    np.maximum.at(best, date_of_run, runs["accuracy"].to_numpy())
    best = np.maximum.accumulate(best)
    usable = (best > 0) & (best < 1)
    if len(np.unique(best[usable])) < 2:
        return
    slope, intercept = np.polyfit(dates[usable], logit(best[usable]), 1)
    levels = np.unique(side.nodes.x)
    debuts = (levels - intercept) / slope
    for quarters in range(LAST_QUARTER + 1):
        times = debuts + quarters / 4
        seen = (debuts >= side.nodes.t.min()) & (times <= side.nodes.t.max())
        if seen.any():
            rate = fit.t_slope(Points(levels[seen], times[seen])).mean()
            yield quarters, float(rate), int(seen.sum())
