"""Theta as published, the screen of its anchors, and the refits that test how much they matter."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from inferdex.estimators.capability.dif import screen_benchmarks
from inferdex.estimators.capability.evidence import Figure, evidence_table, spearman
from inferdex.estimators.capability.response_model import Reference, ResponseFit, fit_response_model


@dataclass(frozen=True)
class ThetaSettings:
    reference: str
    squeeze: float
    dif_min_group: int
    dif_alpha: float
    dif_evaluator: str
    draws: int
    seed: int


def fit_theta_variants(
    cells: pl.DataFrame, battery: pl.DataFrame, settings: ThetaSettings
) -> dict[str, pl.DataFrame]:
    """`battery` has benchmark, n_cells, is_anchor and is_strict_anchor."""
    battery = battery.sort("n_cells", "benchmark", descending=[True, False])
    anchors = battery.filter("is_anchor")["benchmark"].to_list()
    strict_anchors = battery.filter("is_strict_anchor")["benchmark"].to_list()
    published = fit_response_model(
        cells,
        anchors=anchors,
        reference=Reference(_choose_reference(anchors, settings.reference)),
        squeeze=settings.squeeze,
    )
    dif = screen_benchmarks(
        cells.join(published.models.select("model_id", "theta"), on="model_id"),
        squeeze=settings.squeeze,
        min_group=settings.dif_min_group,
        alpha=settings.dif_alpha,
        evaluator=settings.dif_evaluator,
    )
    is_anchor = pl.col("benchmark").is_in(anchors)
    flagged = dif.filter(is_anchor, "flagged", design="year")["benchmark"].to_list()

    def refit(rows: pl.DataFrame, kept_anchors: list[str], squeeze: float) -> ResponseFit:
        # The reference keeps its published parameters, so that all variants share one unit.
        name = _choose_reference(kept_anchors, settings.reference)
        known = published.benchmarks.filter(benchmark=name).select("slope", "difficulty")
        reference = Reference(name, *next(known.drop_nulls().iter_rows(), ()))
        return fit_response_model(rows, anchors=kept_anchors, reference=reference, squeeze=squeeze)

    fits = {
        "published": published,
        "without_flagged": refit(
            cells.filter(~pl.col("benchmark").is_in(flagged)),
            [anchor for anchor in anchors if anchor not in flagged],
            settings.squeeze,
        ),
        "strict_anchors": refit(cells, strict_anchors, settings.squeeze),
        "half_squeeze": refit(cells, anchors, settings.squeeze / 2),
    }
    models = pl.concat(
        fit.models.with_columns(variant=pl.lit(variant)) for variant, fit in fits.items()
    )
    figures = (each for name, fit in fits.items() for each in _describe(name, fit, published))
    return {
        "models": models,
        "benchmarks": published.benchmarks.with_columns(sigma=pl.lit(published.sigma, pl.Float64)),
        "plausible_values": draw_plausible_values(models, draws=settings.draws, seed=settings.seed),
        "dif": dif.with_columns(is_anchor=is_anchor),
        "evidence": evidence_table("refits", figures),
    }


def draw_plausible_values(models: pl.DataFrame, *, draws: int, seed: int) -> pl.DataFrame:
    """Draws from each model's normal posterior.

    The variants share their random numbers, so that they differ only by their fits.
    """
    names = models.select(pl.col("model_id").unique().sort())
    noise = names.join(
        pl.select(draw=pl.int_range(1, draws + 1)), how="cross", maintain_order="left_right"
    )
    noise = noise.with_columns(z=np.random.default_rng(seed).standard_normal(noise.height))
    return (
        models.drop_nulls("theta")
        .join(noise, on="model_id")
        .select("variant", "model_id", "draw", theta=pl.col("theta") + pl.col("se") * pl.col("z"))
        .sort("variant", "model_id", "draw")
    )


def _choose_reference(anchors_by_size: list[str], wanted: str) -> str:
    return wanted if wanted in anchors_by_size else next(iter(anchors_by_size), wanted)


def _describe(variant: str, fit: ResponseFit, published: ResponseFit) -> Iterator[Figure]:
    n_models = fit.models["theta"].count()
    yield Figure("sigma", variant, fit.sigma, n_models, fit.reason)
    yield Figure("anchor_sigma", variant, fit.anchor_sigma, n_models, fit.reason)
    for name, slope in fit.benchmarks.filter("is_reference")["benchmark", "slope"].iter_rows():
        yield Figure("reference_slope", f"{variant}: {name}", slope, n_models)
    if fit is not published:
        both = fit.models.join(published.models, on="model_id")["theta", "theta_right"].drop_nulls()
        moves = both.select((pl.first() - pl.last()).abs().alias("move"))
        yield Figure("spearman_with_published", variant, *spearman(both))
        yield Figure("median_move", variant, moves.median().item(), both.height)
        yield Figure("largest_move", variant, moves.max().item(), both.height)
