"""Differential functioning: does a benchmark score two groups of equal capability differently?"""

import math
from collections.abc import Iterator

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.response_model import logit

DIF_SCHEMA = pl.Schema(
    {
        "benchmark": pl.String(),
        "design": pl.String(),
        "focal_group": pl.String(),
        "n_other": pl.Int64(),
        "n_focal": pl.Int64(),
        "shift": pl.Float64(),
        "p_uniform": pl.Float64(),
        "p_total": pl.Float64(),
        "p_value": pl.Float64(),
        "reason": pl.String(),
        "flagged": pl.Boolean(),
    }
)
EXACT_FIT = 1e-12


def screen_benchmarks(
    cells: pl.DataFrame,
    *,
    squeeze: float = 0.001,
    min_group: int = 15,
    alpha: float = 0.05,
    evaluator: str = "epoch",
) -> pl.DataFrame:
    """Likelihood-ratio tests for each benchmark and design, with theta held fixed.

    `cells` has benchmark, score, theta, release_date, benchmark_release_date, developer and
    evaluated_by. `p_value` has theta squared in both models, to absorb the bend near a ceiling.
    """
    benchmarks = cells["benchmark"].unique().sort()
    cells = (
        cells.drop_nulls("theta")
        .with_columns(y=logit(pl.col("score"), squeeze))
        .sort("benchmark", "theta", "y", "release_date", "developer")
    )
    strata = {"": cells, "_within_evaluator": cells.filter(pl.col("evaluated_by") == evaluator)}
    rows = []
    for suffix, stratum in strata.items():
        for design, groups, missing in _designs(stratum):
            split = {
                benchmark: rest
                for benchmark, *rest in groups.drop_nulls("is_focal")
                .group_by("benchmark")
                .agg(pl.first("focal_group"), "theta", "y", "is_focal")
                .iter_rows()
            }
            present = set(stratum["benchmark"].unique())
            absent = f"no scores by {evaluator}" if suffix else "no model has a theta"
            for benchmark in benchmarks:
                row = {"benchmark": benchmark, "design": design + suffix}
                if benchmark in split:
                    label, *columns = split[benchmark]
                    theta, y, focal = np.array(columns, np.float64)
                    row |= {"focal_group": label} | _compare(theta, y, focal, min_group)
                else:
                    row["reason"] = missing if benchmark in present else absent
                rows.append(row)
    table = pl.DataFrame(rows, DIF_SCHEMA).with_columns(flagged=pl.col("p_value") < alpha)
    return table.sort("benchmark", "design")


def _designs(cells: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame, str]]:
    """Each design's name, its cells with their group, and what a benchmark lacks if it has none."""
    released, published = pl.col("release_date"), pl.col("benchmark_release_date")
    median_year = released.dt.year().median().over("benchmark").floor().cast(pl.Int32)
    by_year = cells.with_columns(
        is_focal=released.dt.year() > median_year,
        focal_group=pl.format("released after {}", median_year),
    )
    yield "year", by_year, "no model has a release date"
    by_release = cells.with_columns(
        is_focal=released >= published, focal_group=pl.format("released from {}", published)
    )
    yield "release", by_release, "the benchmark or its models have no release date"
    largest = pl.col("developer").drop_nulls().mode().min().over("benchmark")
    by_developer = cells.with_columns(is_focal=pl.col("developer") == largest, focal_group=largest)
    yield "developer", by_developer, "no model has a known developer"


def _compare(theta: Floats, y: Floats, focal: Floats, min_group: int) -> dict[str, object]:
    n, n_focal = len(y), int(focal.sum())
    counts: dict[str, object] = {"n_other": n - n_focal, "n_focal": n_focal}
    if min(n_focal, n - n_focal) < min_group:
        return counts | {"reason": f"a group has fewer than {min_group} scores"}
    theta = theta - theta.mean()
    columns = np.column_stack([np.ones(n), theta, theta**2, focal, focal * theta])

    def fit(*terms: int) -> tuple[Floats, float]:
        design = columns[:, [0, 1, *terms]]
        coefficients = np.linalg.lstsq(design, y, rcond=None)[0].astype(np.float64)
        return coefficients, float(np.sum((y - design @ coefficients) ** 2))

    full = fit(2, 3, 4)[1]
    if full < EXACT_FIT * n or np.linalg.matrix_rank(columns) < columns.shape[1]:
        return counts | {"reason": "the scores or thetas do not vary enough"}

    def statistic(small: float, big: float) -> float:
        return max(0.0, n * math.log(small / big))

    # The chi-square tails for one and two degrees of freedom have closed forms.
    line = fit()[1]
    return counts | {
        "shift": fit(2, 3)[0][-1],
        "p_uniform": math.erfc(math.sqrt(statistic(line, fit(3)[1]) / 2)),
        "p_total": math.exp(-statistic(line, fit(3, 4)[1]) / 2),
        "p_value": math.exp(-statistic(fit(2)[1], full) / 2),
    }
