"""The response model, ECI's bootstrap and Bradley-Terry, each beside its peer."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.eci_baseline import bootstrap_eci
from benchmarks.harness import Measurement, Size, require_agreement, timed, timed_peer
from inferdex.estimators.capability.bradley_terry import fit_bradley_terry
from inferdex.estimators.capability.eci import EciSettings, fit_eci
from inferdex.estimators.capability.response_model import Reference, fit_response_model
from inferdex.workspace import EMBEDDED_DIR

COPIES = {"small": 1, "large": 10}
ECI_DRAWS = {"small": 100, "large": 20}


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    scores = _scores(COPIES[size])
    yield _response_model(scores, size, scratch)
    yield _eci(scores, size)
    yield _bradley_terry(size, scratch)


def _scores(copies: int) -> pl.DataFrame:
    """The embedded scores, and further models made from them by seeded noise."""
    real = pl.read_parquet(EMBEDDED_DIR / "epoch_scores/scores.parquet")
    noise = np.random.default_rng(0).normal(0, 0.03, (copies - 1, real.height))
    made = (
        real.with_columns(
            model=f"copy {number} of " + pl.col("model"), score=(pl.col("score") + each).clip(0, 1)
        )
        for number, each in enumerate(noise)
    )
    return pl.concat([real, *made]).rename({"model": "model_id"})


def _described(count: int, noun: str, size: Size) -> str:
    return f"{count:,} {noun}" + (", nine in ten simulated" if size == "large" else "")


def _response_model(scores: pl.DataFrame, size: Size, scratch: Path) -> Measurement:
    scores.write_parquet(scratch / "scores.parquet")
    theirs = timed_peer("benchprobe_link.py", scratch / "scores.parquet")
    anchors, reference = theirs.result["anchors"], Reference("gpqa_diamond")
    ours = timed(lambda: fit_response_model(scores, anchors=anchors, reference=reference))
    thetas = ours.result.models["model_id", "theta"].iter_rows()
    gap = max(abs(theta - theirs.result["thetas"][model]) for model, theta in thetas)
    require_agreement(gap < 0.01, f"theta, by {gap:.4f}")
    return Measurement(
        work="Response model",
        interface="python",
        input=_described(scores.height, "scores", size),
        seconds=ours.seconds,
        peer="benchprobe 0.1.1",
        peer_seconds=theirs.seconds,
        times_faster=15,
        note=f"Largest gap in theta: {gap:.1g}.",
    )


def _eci(scores: pl.DataFrame, size: Size) -> Measurement:
    cells = (
        scores.filter(pl.col("release_date").dt.year() >= 2023)
        .group_by("benchmark", model=pl.col("model_id").str.split("_").list.first())
        .agg(performance=pl.col("score").max())
        .filter(pl.len().over("benchmark") >= 10 * COPIES[size])
        .filter(pl.len().over("model") >= 4)
    )
    settings = EciSettings(
        "claude-3-5-sonnet-20240620", "gpt-5-2025-08-07", "wino_grande_external", ECI_DRAWS[size]
    )
    ours = timed(lambda: fit_eci(cells, settings)["models"])
    theirs = timed(lambda: bootstrap_eci(cells, settings), repeats=1)
    both = ours.result.join(theirs.result, on="model")
    value, low, high = ((both[c] - both[f"{c}_right"]).abs() for c in ("value", "low", "high"))
    ends = pl.concat([low, high]).median()
    require_agreement(value.max() < 0.25 and ends < 0.25, f"ECI, by {value.max()} and {ends}")
    return Measurement(
        work=f"ECI with {settings.draws} bootstrap draws",
        interface="python",
        input=_described(cells.height, "scores", size),
        seconds=ours.seconds,
        peer="scipy least_squares",
        peer_seconds=theirs.seconds,
        times_faster=15,
        note=f"Largest gap in ECI: {value.max():.1g}.",
    )


def _bradley_terry(size: Size, scratch: Path) -> Measurement:
    """Arena's votes, one row each and shuffled; the small input is a tenth of them."""
    counts = pl.read_parquet(EMBEDDED_DIR / "arena_votes/battles.parquet")
    each_vote = np.repeat(np.arange(counts.height), counts["votes"].to_numpy())
    picked = np.random.default_rng(0).permutation(each_vote)[:: 10 // COPIES[size]]
    counts["model_a", "model_b", "winner"][picked].write_parquet(scratch / "votes.parquet")
    votes = pl.read_parquet(scratch / "votes.parquet")
    ours = timed(lambda: fit_bradley_terry(votes)[0])
    theirs = timed_peer("arena_rank_ratings.py", scratch / "votes.parquet")
    gap = max(abs(r - theirs.result[model]) for model, r in ours.result["model", "rating"].rows())
    require_agreement(gap < 0.5, f"ratings, by {gap:.2f}")
    return Measurement(
        work="Bradley-Terry from raw votes",
        interface="python",
        input=f"{votes.height:,} Arena votes",
        seconds=ours.seconds,
        peer="arena-rank 0.1.1",
        peer_seconds=theirs.seconds,
        times_faster=20,
        note=f"Largest gap in rating: {gap:.1g}.",
    )
