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


def rank_correlation(measure: str, subject: str, pairs: pl.DataFrame) -> Figure:
    """Spearman's correlation of a frame's two columns, over the rows that have both."""
    pairs = pairs.drop_nulls()
    if pairs.height < MIN_RANKED:
        return Figure(measure, subject, None, pairs.height, f"fewer than {MIN_RANKED} models")
    value = pairs.select(pl.corr(pl.first(), pl.last(), method="spearman")).item()
    return Figure(measure, subject, value, pairs.height, "all models are tied")
