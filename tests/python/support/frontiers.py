"""Put runs in front of the frontier models, and nothing else."""

from datetime import date, timedelta

import polars as pl

FIRST_DAY = date(2024, 1, 1)


def run(model, day, accuracy, cost_usd, **others):
    release_date = None if day is None else FIRST_DAY + timedelta(day)
    measured = {"release_date": release_date, "accuracy": accuracy, "cost_usd": cost_usd}
    return {"dataset": "mine", "benchmark": "quiz", "model": model} | measured | others


def with_runs(replay, runs):
    """Replacing the staged runs and what they feed, last first, reruns only the frontiers."""
    rows = pl.DataFrame(runs, infer_schema_length=None).with_columns(is_embedded=False)
    for name in ("listed_runs", "budget_curves", "crosswalk"):
        replay.replace(name, [])
    return replay.replace("stg_runs", rows if len(runs) else [])


def rate_of(rates, estimator, form=None, **keys):
    rows = rates.filter(pl.col("form").eq_missing(form), estimator=estimator, **keys)
    return rows.row(by_predicate=pl.lit(True), named=True)
