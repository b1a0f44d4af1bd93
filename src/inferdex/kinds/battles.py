"""One pairwise vote, or a count of identical votes."""

import polars as pl

COLUMNS = pl.Schema(
    {
        "board": pl.String(),
        "model_a": pl.String(),
        "model_b": pl.String(),
        "winner": pl.String(),  # `model_a`, `model_b`, `tie` or `both_bad`.
        "votes": pl.Int64(),  # Null: 1.
        "timestamp": pl.Datetime("us"),
        # Counts in each answer, such as its length or number of headers.
        "style": pl.List(pl.Struct({"name": pl.String(), "a": pl.Float64(), "b": pl.Float64()})),
    }
)
