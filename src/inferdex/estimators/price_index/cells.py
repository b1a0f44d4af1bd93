"""A sample as month-by-endpoint arrays. An endpoint's effort settings share one cell."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inferdex.estimators.price_index.spec import Correction

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Cells:
    """Means over a cell's rows, and zero where it is absent. x is quality and y is log price.

    Arrays that involve x have a first axis with one entry per plausible value, or a single one.
    """

    months: list[date]
    endpoints: pl.Series
    providers: NDArray[np.int64]
    present: Array
    y: Array
    x: Array
    xx: Array  # Less the error variance, where that is the correction.
    xy: Array
    overlap: Array  # Of each month's range of quality with the previous month's.

    @property
    def month_numbers(self) -> NDArray[np.int64]:
        return np.array([12 * month.year + month.month for month in self.months], dtype=np.int64)


def tabulate(
    rows: pl.DataFrame, correction: Correction = "none", plausible: pl.DataFrame | None = None
) -> Cells:
    """`rows` has month, endpoint, price, quality and weight, and may have se and provider.

    `plausible` has model_id, draw and theta, and is matched to the rows' model_id.
    """
    rows = rows.sort("month", "endpoint", "quality", "price")
    months, endpoints = rows["month"].unique().sort(), rows["endpoint"].unique().sort()
    shape = (len(months), len(endpoints))
    column = endpoints.search_sorted(rows["endpoint"]).to_numpy().astype(np.int64)
    cell = months.search_sorted(rows["month"]).to_numpy().astype(np.int64) * shape[1] + column
    weight = rows["weight"].cast(pl.Float64).to_numpy()
    total = np.bincount(cell, weight, shape[0] * shape[1])
    share = weight / total[cell]

    def mean(values: Array) -> Array:
        return np.bincount(cell, share * values, len(total)).astype(np.float64).reshape(shape)

    quality = rows["quality"].cast(pl.Float64).to_numpy()
    values = quality[None]
    if correction == "plausible_values" and plausible is not None:
        wide = plausible.sort("draw").pivot("draw", index="model_id", values="theta")
        matched = rows.select("model_id").join(wide, "model_id", "left", maintain_order="left")
        values = matched.drop("model_id").to_numpy().T
    error = rows["se"].fill_null(0).to_numpy() ** 2 if correction == "error_variance" else 0.0
    # Centred, so that sums of squares keep their precision on a scale such as Elo.
    values = values - quality.mean()
    y = np.log(rows["price"].cast(pl.Float64).to_numpy())
    y = y - y.mean()
    providers = np.zeros(shape[1], dtype=np.int64)
    if "provider" in rows.columns:
        providers[column] = rows["provider"].fill_null("").rank("dense").to_numpy() - 1
    return Cells(
        months=months.to_list(),
        endpoints=endpoints,
        providers=providers,
        present=(total > 0).reshape(shape).astype(np.float64),
        y=mean(y),
        x=np.stack([mean(x) for x in values]),
        xx=np.stack([mean(x * x - error) for x in values]),
        xy=np.stack([mean(x * y) for x in values]),
        overlap=_range_overlap(rows),
    )


def _range_overlap(rows: pl.DataFrame) -> Array:
    ranges = rows.group_by("month", maintain_order=True).agg(
        low=pl.col("quality").min(), high=pl.col("quality").max()
    )
    low, high = ranges["low"].to_numpy(), ranges["high"].to_numpy()
    shared = np.minimum(high[1:], high[:-1]) - np.maximum(low[1:], low[:-1])
    spanned = np.maximum(high[1:], high[:-1]) - np.minimum(low[1:], low[:-1])
    ratio = np.divide(shared, spanned, out=np.ones(len(shared)), where=spanned > 0)
    return np.concatenate([[np.nan], ratio.clip(min=0)])
