"""The workload analysis on simulated attempts, and its paired bootstrap beside SciPy's."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy.stats import bootstrap

from benchmarks.commands import inferdex
from benchmarks.harness import Measurement, Size, require_agreement, timed
from inferdex.database import connect
from inferdex.estimators.workloads.pairs import compare_pairs
from inferdex.importing import import_paths
from inferdex.workspace import Workspace

SHAPES = {"small": (100, 1_000), "large": (100, 10_000)}
PEER_CONFIGURATIONS = 8
DRAWS = 2000


def write_attempts(folder: Path, n_configurations: int, n_tasks: int) -> list[Path]:
    """Simulated graded attempts, one per configuration and task, and their prices."""
    random = np.random.default_rng(0)
    model, task = np.divmod(np.arange(n_configurations * n_tasks), n_tasks)
    effort, hardness = (
        random.normal(size=n_configurations)[model],
        random.normal(size=n_tasks)[task],
    )
    reasoning = np.exp(7 + effort + hardness + random.normal(0, 0.5, len(task))).astype(int)
    calls = 1 + random.poisson(np.exp(hardness))
    attempts = pl.DataFrame(
        {
            "model": model,
            "task": task,
            "calls": calls,
            "fresh_input_tokens": 500 * calls,
            "cache_read_tokens": 250 * calls * (calls - 1),
            "output_tokens": reasoning + 200 * calls,
            "reasoning_tokens": reasoning,
            "score": (effort - hardness + random.logistic(size=len(task)) > 0).astype(int),
        }
    ).with_columns(model=pl.format("simulated-{}", "model"), task=pl.format("task-{}", "task"))
    price = np.exp(random.normal(size=n_configurations)).round(2) + 0.05
    prices = attempts.select(pl.col("model").unique(maintain_order=True)).with_columns(
        valid_from=pl.lit("2020-01-01"),
        input_usd_per_mtok=price,
        output_usd_per_mtok=5 * price,
        cache_read_usd_per_mtok=price / 10,
    )
    attempts.write_parquet(folder / "attempts.parquet")
    prices.write_csv(folder / "prices.csv")
    return [folder / "attempts.parquet", folder / "prices.csv"]


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    n_configurations, n_tasks = SHAPES[size]
    workspace = Workspace(scratch / "workspace")
    import_paths(workspace, write_attempts(scratch, n_configurations, n_tasks))
    built = inferdex(workspace.root, "build")
    yield Measurement(
        work="Whole build with one workload",
        interface="command",
        input=f"{n_configurations} simulated configurations by {n_tasks:,} tasks",
        seconds=built.seconds,
        note=f"Peak memory {built.peak_gb:.2f} GB.",
    )
    with connect(workspace.root) as connection:
        means = connection.sql(
            f"from work.shared_task_means where position <= {PEER_CONFIGURATIONS}"
        )
        yield _beside_scipy(means.pl(), n_tasks)


def _beside_scipy(means: pl.DataFrame, n_tasks: int) -> Measurement:
    costs = means.sort("position", "task")["cost_usd"].to_numpy().reshape(-1, n_tasks)

    def each_pair() -> np.ndarray:
        results = (
            bootstrap(
                pair,
                lambda a, b, axis: a.sum(axis) / b.sum(axis),
                paired=True,
                n_resamples=DRAWS,
                batch=100,
                method="percentile",
                rng=0,
            )
            for pair in itertools.combinations(costs, 2)
        )
        return np.array([result.confidence_interval for result in results])

    ours = timed(lambda: compare_pairs(means, draws=DRAWS, seed=0)["intervals"])
    theirs = timed(each_pair, repeats=1)
    ends = ours.result.select("cost_ratio_low", "cost_ratio_high").to_numpy()
    widths = np.diff(theirs.result, axis=1)
    require_agreement(bool((abs(ends - theirs.result) < 0.15 * widths).all()), "the intervals")
    return Measurement(
        work="Paired bootstrap of every pair's cost ratio",
        interface="python",
        input=f"{PEER_CONFIGURATIONS} simulated configurations by {n_tasks:,} tasks",
        seconds=ours.seconds,
        peer="scipy.stats.bootstrap",
        peer_seconds=theirs.seconds,
        note="Ours also finds accuracy gaps, slices and quantiles.",
    )
