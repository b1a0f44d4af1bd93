"""One benchmark score, or one published rating."""

import polars as pl

COLUMNS = pl.Schema(
    {
        "model": pl.String(),  # As the source spells it.
        "benchmark": pl.String(),
        "score": pl.Float64(),  # In [0, 1] unless `scale` says otherwise.
        # `public` (joins the public fit) or `own` (scored against the frozen public parameters).
        "scope": pl.String(),
        "release_date": pl.Date(),
        "developer": pl.String(),
        "benchmark_release_date": pl.Date(),
        "evaluated_by": pl.String(),
        "version": pl.String(),  # Of the benchmark or scale. Versions are never mixed.
        "category": pl.String(),  # The benchmark's group within its suite.
        "scale": pl.String(),  # Null for a proportion; else what the number is, such as `elo`.
        "low": pl.Float64(),
        "high": pl.Float64(),
        "n_samples": pl.Int64(),
    }
)
