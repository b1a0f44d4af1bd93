"""Scores drawn from a known truth, and the reported faults that concern capability."""

import json

import numpy as np
import polars as pl

from support.paths import CASES

FAULTS = {
    case["id"]: case
    for case in map(json.loads, (CASES / "faults.jsonl").read_text().splitlines())
    if "id" in case
}


def predictors(n_models, n_benchmarks, *, seed, filled=1.0):
    """Cells with the true theta, slope and difficulty. Benchmark b00 has slope 1, difficulty 0."""
    rng = np.random.default_rng(seed)
    models = {"model_id": [f"m{i:03}" for i in range(n_models)], "theta": rng.normal(size=n_models)}
    benchmarks = {
        "benchmark": [f"b{i:02}" for i in range(n_benchmarks)],
        "slope": [1, *rng.uniform(0.6, 1.6, n_benchmarks - 1)],
        "difficulty": [0, *rng.uniform(-1.2, 1.2, n_benchmarks - 1)],
    }
    cells = pl.DataFrame(models).join(pl.DataFrame(benchmarks, strict=False), how="cross")
    cells = cells.sort("model_id", "benchmark")
    return cells.filter(rng.random(cells.height) < filled).with_columns(
        y=pl.col("slope") * (pl.col("theta") - pl.col("difficulty"))
    )


def with_scores(cells, *, sigma, seed):
    """Normal noise on the logit."""
    noise = np.random.default_rng(seed).normal(0, sigma, cells.height)
    return cells.with_columns(score=1 / (1 + (-pl.col("y") - noise).exp()))


def largest_gap(one, other):
    gaps = (one - other).abs()
    assert gaps.len() > 0
    assert gaps.null_count() == 0
    return gaps.max()
