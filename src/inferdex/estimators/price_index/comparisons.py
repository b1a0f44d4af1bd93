"""Two indices side by side, over the months that both of them cover."""

from collections.abc import Iterator
from datetime import date
from statistics import NormalDist

import numpy as np

from inferdex.estimators.price_index.diagnostics import newest_movements
from inferdex.estimators.price_index.fit import SpecFit
from inferdex.estimators.price_index.series import COVERAGE, Series, rubin

Z = NormalDist().inv_cdf((1 + COVERAGE) / 2)


def common_months(one: Series, other: Series) -> list[date]:
    return sorted(set(one.months[one.base :]) & set(other.months[other.base :]))


def sensitivity_row(series: Series, reference: Series, *, is_joint: bool) -> dict[str, object]:
    """The difference has an interval only where both were resampled together."""
    if len(months := common_months(series, reference)) < 2:
        return {"reason": "it shares no period with the spec that it varies"}
    own, theirs = series.rate(months[0], months[-1]), reference.rate(months[0], months[-1])
    difference = (own - theirs).columns()
    return own.columns() | {
        "first_month": months[0],
        "last_month": months[-1],
        "reference_rate": theirs.value,
        "difference": difference["rate"],
        "difference_low": difference["low"] if is_joint else None,
        "difference_high": difference["high"] if is_joint else None,
        "reason": (series.reason() or reference.reason()) if np.isnan(difference["rate"]) else None,
    }


def divergence_rows(token: SpecFit, task: SpecFit) -> Iterator[dict[str, object]]:
    """The per-task rate less the per-token rate, with its interval by three routes."""
    units = (token, task)
    months = common_months(token.series["rolling"], task.series["rolling"])
    if len(months) < 2:
        return
    per_token, per_task = (fit.series["rolling"].rate(months[0], months[-1]) for fit in units)
    gap = per_task - per_token
    if np.isnan(gap.value):
        return
    rates, variances = [], []
    for fit in units:
        steps, years = fit.series["rolling"].span(months[0], months[-1])
        movement, variance = newest_movements(fit)
        rates.append(movement[steps].sum(axis=0) / years)
        variances.append(variance[steps].sum(axis=0) / years**2)
    shared = {
        "first_month": months[0],
        "last_month": months[-1],
        "n_months": len(months),
        "token_rate": per_token.value,
        "task_rate": per_task.value,
    }
    # These two take the months and the units as independent, which only the bootstrap does not.
    for route, parts in {
        "marginal": [*rubin(rates[0], variances[0]), *rubin(rates[1], variances[1])],
        "contrast_first": rubin(rates[1] - rates[0], variances[0] + variances[1]),
    }.items():
        margin = Z * np.sqrt(sum(parts))
        band = {"rate": gap.value, "low": gap.value - margin, "high": gap.value + margin}
        yield shared | band | {"route": route}
    yield shared | gap.columns() | {"route": "bootstrap", "n_dropped_draws": gap.n_dropped}
