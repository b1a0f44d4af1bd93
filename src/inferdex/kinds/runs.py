"""One model's accuracy and cost per task on a benchmark, at one effort and budget."""

import polars as pl

COLUMNS = pl.Schema(
    {
        "dataset": pl.String(),  # Frontiers never pool two.
        "benchmark": pl.String(),
        "model": pl.String(),
        "effort": pl.String(),
        "budget_tokens": pl.Int64(),
        "accuracy": pl.Float64(),  # In [0, 1].
        "cost_usd": pl.Float64(),  # Per task. Null: unknown.
        "release_date": pl.Date(),  # Null: the crosswalk's.
        "guess_floor": pl.Float64(),  # Null: the benchmarks seed's.
        "n_samples": pl.Int64(),
        "excluded_reason": pl.String(),  # Set where the source itself disowns the run.
    }
)
