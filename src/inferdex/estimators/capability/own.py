"""Score a user's own models and benchmarks on both scales, moving no public figure."""

from collections.abc import Mapping

import polars as pl

from inferdex.estimators.capability.own_eci import place_benchmarks_on_eci, place_models_on_eci
from inferdex.estimators.capability.own_theta import place_own_on_theta


def score_own(
    cells: pl.DataFrame,
    theta: Mapping[str, pl.DataFrame],
    eci: Mapping[str, pl.DataFrame],
    *,
    squeeze: float,
    eci_min_benchmarks: int,
    draws: int,
    seed: int,
) -> dict[str, pl.DataFrame]:
    """`theta` and `eci` are the tables of the public fits.

    `cells` has model_id, base_model, benchmark, score, performance and n_samples.
    """
    public_models = theta["models"].filter(variant="published")
    theta_models, theta_benchmarks = place_own_on_theta(
        cells, public_models, theta["benchmarks"], squeeze=squeeze
    )
    eci_models = place_models_on_eci(
        cells.join(public_models, on="model_id", how="anti").rename({"model_id": "model"}),
        eci["benchmarks"],
        min_benchmarks=eci_min_benchmarks,
        draws=draws,
        seed=seed,
    )
    # Theta's fit has already checked that these benchmarks rise with capability.
    usable = theta_benchmarks.drop_nulls("slope")
    eci_benchmarks = place_benchmarks_on_eci(
        cells.join(usable, on="benchmark", how="semi").rename({"base_model": "model"}),
        eci["models"].filter(scale="eci"),
    )
    return {
        "theta_models": theta_models,
        "theta_benchmarks": theta_benchmarks,
        "eci_models": eci_models,
        "eci_benchmarks": eci_benchmarks,
    }
