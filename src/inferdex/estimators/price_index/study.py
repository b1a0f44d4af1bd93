"""A simulation study of how error in theta biases the rolling index, on a real sample's design.

The models, their months on sale, their thetas and their standard errors are the sample's.
The prices are simulated, with a known rate.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from inferdex.estimators.price_index.cells import Array, tabulate
from inferdex.estimators.price_index.fit import fit_spec
from inferdex.estimators.price_index.resampling import Resamples
from inferdex.estimators.price_index.spec import Correction, Spec

TRUE_RATE = -0.8
CASES = ("independent", "heavy tails", "shrunken", "drifting slope", "effort spread")
# Log price per unit of theta, and the spread of a model's price around that, lasting and monthly.
SLOPE, MODEL_SD, MONTH_SD = 1.0, 1.3, 0.1
N_PLAUSIBLE_VALUES = 20


@dataclass(frozen=True)
class Method:
    correction: Correction
    max_relative_se: float = np.inf


METHODS = (
    Method("none"),
    Method("plausible_values"),
    *(Method("error_variance", cut) for cut in (np.inf, 1.0, 0.5, 0.25, 0.125)),
)


def run_study(
    design: pl.DataFrame,
    *,
    runs: int,
    draws: int,
    seed: int,
    cases: tuple[str, ...] = CASES,
    methods: tuple[Method, ...] = METHODS,
) -> pl.DataFrame:
    """`design` has month, endpoint, model_id, quality, se and relative_se.

    Returns each case's and method's bias as a share of the truth, its error and its coverage.
    """
    design = design.sort("month", "endpoint", "model_id")
    resamples = Resamples(design["endpoint"], draws=draws, seed=seed)

    def estimate(rows: pl.DataFrame, method: Method, values: pl.DataFrame) -> dict[str, float]:
        kept = rows.filter(pl.col("relative_se") <= method.max_relative_se).with_columns(
            weight=1 / pl.len().over("month", "endpoint")
        )
        cells = tabulate(kept, method.correction, values)
        fit = fit_spec(cells, Spec(), resamples.counts(cells.endpoints))
        return fit.series["rolling"].rate().columns()

    results = []
    for case in cases:
        for rows, values in _markets(design, case, runs, np.random.default_rng(seed)):
            # With a drifting slope the true rate depends on which models are on sale.
            exact = rows.with_columns(price="exact_price", quality="exact_quality")
            truth = TRUE_RATE
            if case == "drifting slope":
                truth = estimate(exact, Method("none"), values)["rate"]
            for method in methods:
                labels = {"case": case, "truth": truth, **vars(method)}
                results.append(labels | estimate(rows, method, values))
    error = pl.col("rate") - pl.col("truth")
    return (
        pl.DataFrame(results)
        .fill_nan(None)
        .group_by("case", "correction", "max_relative_se", maintain_order=True)
        .agg(
            truth=pl.col("truth").mean(),
            mean=pl.col("rate").mean(),
            bias=(error / pl.col("truth")).mean(),
            rmse=(error**2).mean().sqrt(),
            coverage=pl.col("truth").is_between("low", "high").fill_null(False).mean(),
        )
    )


def _markets(
    design: pl.DataFrame, case: str, runs: int, random: np.random.Generator
) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """Simulated rows, and plausible values drawn around their observed thetas."""
    variants = design.unique("model_id", keep="first").sort("model_id")
    variant = variants["model_id"].search_sorted(design["model_id"]).to_numpy()
    model = variants["endpoint"].rank("dense").to_numpy() - 1
    cell = design.select(pl.struct("month", "endpoint").rank("dense")).to_series().to_numpy() - 1
    se = variants["se"].to_numpy()
    month = (12 * design["month"].dt.year() + design["month"].dt.month()).to_numpy()
    years = (month - month.min()) / 12

    def model_means(values: Array) -> Array:
        means: Array = (np.bincount(model, values) / np.bincount(model))[model]
        return means

    published = variants["quality"].to_numpy()
    true = model_means(published)
    slope = SLOPE * (1.5 - years / years.max()) if case == "drifting slope" else SLOPE
    exact = TRUE_RATE * years + slope * true[variant]
    for _ in range(runs):
        noise = random.standard_normal(len(se))
        if case == "heavy tails":
            noise = random.standard_t(3, len(se)) / np.sqrt(3)
        observed = (published if case == "effort spread" else true) + se * noise
        if case == "shrunken":
            observed = true.mean() + (observed - true.mean()) * true.var() / (true.var() + se**2)
        lasting = MODEL_SD * random.standard_normal(model.max() + 1)[model][variant]
        monthly = MONTH_SD * random.standard_normal(cell.max() + 1)[cell]
        rows = design.with_columns(
            price=np.exp(exact + lasting + monthly),
            quality=observed[variant],
            exact_price=np.exp(exact),
            exact_quality=true[variant],
        )
        spread = se * random.standard_normal((N_PLAUSIBLE_VALUES, len(se)))
        values = {
            "model_id": np.tile(variants["model_id"].to_numpy(), N_PLAUSIBLE_VALUES).tolist(),
            "draw": np.repeat(np.arange(N_PLAUSIBLE_VALUES), len(se)),
            "theta": (observed + spread).ravel(),
        }
        yield rows, pl.DataFrame(values)
