"""All frontier fits, beside the same fits in statsmodels and SciPy's general optimisers."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

import inferdex
from benchmarks.harness import Measurement, Size, require_agreement, timed
from benchmarks.plain_frontier_fits import disagreements, plain_fits
from benchmarks.simulated_runs import simulate_runs
from inferdex.building.build import build
from inferdex.estimators.frontier.fit import fit_frontiers
from inferdex.importing import import_paths
from inferdex.settings import read_settings
from inferdex.workspace import Workspace

# Benchmarks, and models in each. The paper's have about 2,000 runs apiece.
MARKETS = {"small": (3, 170), "large": (1, 1700)}
INPUTS = [
    "frontiers",
    "work.frontier_fit_runs",
    "work.frontier_fit_nodes",
    "work.frontier_rate_nodes",
]


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    benchmarks, models = MARKETS[size]
    runs = pl.concat(
        simulate_runs(models=models, benchmark=f"simulated {seed}", seed=seed)
        for seed in range(benchmarks)
    )
    runs.write_parquet(scratch / "runs.parquet")
    import_paths(scratch, [scratch / "runs.parquet"])
    workspace = Workspace(scratch)
    build(workspace, read_settings(workspace))
    with inferdex.connect(scratch) as database:
        simulated = "frontier_id in (select frontier_id from frontiers where dataset = 'simulated')"
        frames = [database.sql(f"from {name} where {simulated}").pl() for name in INPUTS]
    ours = timed(lambda: fit_frontiers(*frames))
    theirs = timed(lambda: plain_fits(*frames), repeats=1)
    require_agreement(disagreements(ours.result, theirs.result).is_empty(), "the rates")
    yield Measurement(
        work="Fit cost frontiers",
        interface="python",
        input=f"{runs.height:,} simulated runs, {theirs.result.height} fits",
        seconds=ours.seconds,
        peer="statsmodels, SLSQP, Nelder-Mead and L-BFGS-B",
        peer_seconds=theirs.seconds,
        times_faster=10,
        note=(
            "Most of the peer's time goes to stochastic frontiers with numerical gradients. "
            "Ours also refits without each record holder. Both take their grids from SQL."
        ),
    )
