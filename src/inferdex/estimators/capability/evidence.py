"""The long table in which fits report single figures to the audit."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

EVIDENCE_SCHEMA = pl.Schema(
    {
        "inference": pl.String(),
        "measure": pl.String(),
        "subject": pl.String(),
        "value": pl.Float64(),
        "n": pl.Int64(),
        "reason": pl.String(),
    }
)
MIN_RANKED = 5


class Figure(NamedTuple):
    measure: str
    subject: str
    value: float | None
    n: int
    reason_if_unknown: str | None = "too few models"


def evidence_table(inference: str, figures: Iterable[Figure]) -> pl.DataFrame:
    """A figure that is missing or not finite becomes a reason."""
    rows = [
        (inference, measure, subject, float(value), n, None)
        if value is not None and math.isfinite(value)
        else (inference, measure, subject, None, n, reason)
        for measure, subject, value, n, reason in figures
    ]
    return pl.DataFrame(rows, EVIDENCE_SCHEMA, orient="row")


class Correlation(NamedTuple):
    value: float | None
    n: int
    reason: str | None


def spearman(pairs: pl.DataFrame) -> Correlation:
    """The rank correlation of a frame's two columns, over the rows that have both."""
    pairs = pairs.drop_nulls()
    if pairs.height < MIN_RANKED:
        return Correlation(None, pairs.height, f"fewer than {MIN_RANKED} shared models")
    if min(column.n_unique() for column in pairs) == 1:
        return Correlation(None, pairs.height, "all shared models are tied")
    value = pairs.sort(pl.all()).select(pl.corr(*pairs.columns, method="spearman")).item()
    return Correlation(value, pairs.height, None)
