"""The tables that `fit_indices` returns."""

import polars as pl

_KEY = {"spec": pl.String(), "unit": pl.String()}
_RATE = dict.fromkeys(["rate", "low", "high"], pl.Float64())
_PERIOD = dict.fromkeys(["first_month", "last_month"], pl.Date())
_DROPPED = {"n_dropped_draws": pl.Int64()}
_REASON = {"reason": pl.String()}


def _reals(names: str) -> dict[str, pl.DataType]:
    return dict.fromkeys(names.split(), pl.Float64())


SCHEMAS = {
    "rates": pl.Schema(
        {**_KEY, "estimator": pl.String(), **_RATE, **_PERIOD, **_DROPPED, **_REASON}
    ),
    "series": pl.Schema(
        {**_KEY, "estimator": pl.String(), "month": pl.Date()}
        | {**_reals("level low high movement"), "base_month": pl.Date(), **_REASON}
    ),
    "windows": pl.Schema(
        {**_KEY, "month": pl.Date(), "n_endpoints": pl.Int64()}
        | _reals("slope slope_se overlap movement movement_se naive_movement_se capability_share")
    ),
    "sensitivity": pl.Schema(
        {"spec": pl.String(), **_RATE, **_PERIOD, **_REASON}
        | _reals("reference_rate difference difference_low difference_high")
    ),
    "divergence": pl.Schema(
        {"spec": pl.String(), "route": pl.String(), "n_months": pl.Int64()}
        | {**_RATE, **_PERIOD, **_DROPPED, **_reals("token_rate task_rate")}
    ),
}
