"""Where theta is measured well: its standard error by capability, vintage and coverage."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from inferdex.estimators.capability.evidence import Figure, spearman

MIN_MODELS = 10
COVERAGE_BANDS = {"1": 1, "2 to 3": 2, "4 to 9": 4, "10 or more": 10}


def describe_errors(models: pl.DataFrame) -> Iterator[Figure]:
    """`models` has theta, se, n_cells, n_benchmarks, information and release_date."""
    n = models.height
    if n < MIN_MODELS:
        yield Figure("median_se", "all", None, n, f"fewer than {MIN_MODELS} models have a theta")
        return
    theta, se = pl.col("theta"), pl.col("se")
    models = models.sort("theta", "se")
    band = pl.coalesce(
        pl.when(pl.col("n_benchmarks") >= least).then(pl.lit(label))
        for label, least in reversed(COVERAGE_BANDS.items())
    )
    groupings = {
        "": pl.lit("all"),
        "_by_quintile": ((theta.rank("min") - 1) / (n - 1) * 5).ceil().clip(1, 5).cast(pl.Int8),
        "_by_release_year": pl.col("release_date").dt.year(),
        "_by_benchmarks": band,
    }
    variance = models.select(theta.var()).item()
    for suffix, group in groupings.items():
        grouped = models.with_columns(group=group).drop_nulls("group").group_by("group")
        for label, median, count in grouped.agg(se.median(), pl.len()).sort("group").iter_rows():
            yield Figure(f"median_se{suffix}", str(label), median, count)
            reliability = max(0, 1 - median**2 / variance) if variance else None
            yield Figure(
                f"reliability{suffix}", str(label), reliability, count, "theta never varies"
            )

    yield Figure("log_se_r_squared", "theta", _r_squared(models, theta), n, "se never varies")
    both = _r_squared(models, theta, pl.col("n_cells").log())
    yield Figure("log_se_r_squared", "theta and log cells", both, n, "se never varies")
    implied = models.select("se", pl.col("information") ** -0.5)
    yield Figure("se_spearman_with_information", "all", *spearman(implied))
    ratio = implied.select((se / pl.col("information")).median()).item()
    yield Figure("se_ratio_to_information", "all", ratio, n)


def _r_squared(models: pl.DataFrame, *terms: pl.Expr) -> float | None:
    y = np.log(models["se"].to_numpy())
    if np.ptp(y) < 1e-9:
        return None
    design = np.column_stack([np.ones(len(y)), models.select(terms).to_numpy()])
    residual = y - design @ np.linalg.lstsq(design, y, rcond=None)[0]
    return float(1 - residual.var() / y.var())
