"""A user's own models and benchmarks on theta's scale, with every public parameter frozen."""

import polars as pl

from inferdex.estimators.capability.grid import (
    MIN_LINKS,
    UNBOUNDED_MODEL,
    UNLINKED_BENCHMARK,
    UNLINKED_MODEL,
)
from inferdex.estimators.capability.response_model import PRIOR, logit

RISES_AT = 1.645  # Standard errors by which a slope must be positive: a one-sided test at 5%.

_score, _y, _weight = pl.col("score"), pl.col("y"), pl.col("weight")
_theta, _slope, _difficulty = pl.col("theta"), pl.col("slope"), pl.col("difficulty")


def place_own_on_theta(
    cells: pl.DataFrame, thetas: pl.DataFrame, benchmarks: pl.DataFrame, *, squeeze: float = 0.001
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows for the models and benchmarks of `cells` that the public fit does not have.

    `cells` has model_id, benchmark, score and n_samples; `thetas` has model_id and theta;
    `benchmarks` has benchmark, slope, difficulty and sigma. New models are first placed by public
    benchmarks; new benchmarks are then fitted to all placed models; and new models are placed
    again by both.
    """
    sigma = benchmarks["sigma"].first()
    thetas = thetas.select("model_id", "theta").drop_nulls()
    public = benchmarks.select("benchmark", "slope", "difficulty").drop_nulls()
    observed = _observe(cells, pl.lit(sigma, pl.Float64), squeeze)
    of_new_models = observed.join(thetas, on="model_id", how="anti", maintain_order="left")
    of_new_benchmarks = observed.join(public, on="benchmark", how="anti", maintain_order="left")

    on_public = of_new_models.join(public, on="benchmark", maintain_order="left")
    placed = pl.concat([thetas, _place(on_public).select("model_id", "theta").drop_nulls()])
    lines = _fit_lines(of_new_benchmarks.join(placed, "model_id", "left", maintain_order="left"))
    on_own = of_new_models.join(
        lines.filter(pl.col("reason").is_null()), on="benchmark", maintain_order="left"
    ).with_columns(
        weight=1 / (pl.col("inflation") / _weight + _line_variance(_difficulty + _y / _slope))
    )
    models = _place(pl.concat([on_public, on_own.select(on_public.columns)]))
    unplaced = of_new_models.join(models, on="model_id", how="anti").select(
        pl.col("model_id").unique(),
        reason=pl.lit("there is no public scale" if sigma is None else UNLINKED_MODEL),
    )
    new_benchmarks = lines.select(
        "benchmark",
        "difficulty",
        "slope",
        "n_models",
        "reason",
        se=_line_variance(_difficulty).sqrt() / _slope,
    )
    return pl.concat([models, unplaced], how="diagonal").sort("model_id"), new_benchmarks


def _observe(cells: pl.DataFrame, sigma: pl.Expr, squeeze: float) -> pl.DataFrame:
    """Logits and their weights. A score from few tasks is noisier, and says less at 0 or 1."""
    n = pl.when(pl.col("n_samples") > 0).then(pl.col("n_samples"))
    margin = (0.5 / (n + 1)).fill_null(0).clip(lower_bound=squeeze)
    inside = _score.clip(margin, 1 - margin)
    sampling = (1 / (n * inside * (1 - inside))).fill_null(0)
    return cells.select(
        "model_id", "benchmark", "score", y=logit(inside, squeeze), weight=1 / (sigma**2 + sampling)
    ).sort("model_id", "benchmark", "y", "weight")


def _place(cells: pl.DataFrame) -> pl.DataFrame:
    precision = (_weight * _slope**2).sum() + PRIOR.ability
    is_bounded = (_score.max() > 0) & (_score.min() < 1)
    return cells.group_by("model_id").agg(
        theta=pl.when(is_bounded).then(
            (_weight * _slope * (_y + _slope * _difficulty)).sum() / precision
        ),
        se=pl.when(is_bounded).then(precision**-0.5),
        n_benchmarks=pl.col("benchmark").n_unique().cast(pl.Int64),
        reason=pl.when(~is_bounded).then(pl.lit(UNBOUNDED_MODEL)),
    )


def _fit_lines(cells: pl.DataFrame) -> pl.DataFrame:
    """Weighted least squares of each benchmark's logits on theta."""
    weight = pl.when(_theta.is_not_null()).then(_weight)
    centre, level = ((weight * each).sum() / weight.sum() for each in (_theta, _y))
    spread = (weight * (_theta - centre) ** 2).sum()
    slope = (weight * (_theta - centre) * _y).sum() / spread
    misfit = (weight * (_y - level - slope * (_theta - centre)) ** 2).sum()
    lines = cells.group_by("benchmark").agg(
        n_models=pl.col("model_id").filter(_theta.is_not_null()).n_unique().cast(pl.Int64),
        slope=slope,
        difficulty=centre - level / slope,
        centre=centre,
        total_weight=weight.sum(),
        spread=spread,
        # A benchmark may be noisier than the public ones, but is never taken to be less so.
        inflation=(misfit / (weight.count().cast(pl.Int64) - 2)).clip(lower_bound=1),
    )
    evidence = _slope * (pl.col("spread") / pl.col("inflation")).sqrt()
    reason = (
        pl.when(pl.col("n_models") < MIN_LINKS)
        .then(pl.lit(UNLINKED_BENCHMARK))
        .when(~evidence.is_finite() | (evidence < RISES_AT))
        .then(pl.lit("its scores do not clearly rise with theta"))
    )
    return lines.with_columns(
        pl.when(reason.is_null()).then(pl.col("slope", "difficulty")), reason=reason
    ).sort("benchmark")


def _line_variance(theta: pl.Expr) -> pl.Expr:
    """The variance of a fitted line's logit at `theta`."""
    leverage = 1 / pl.col("total_weight") + (theta - pl.col("centre")) ** 2 / pl.col("spread")
    return pl.col("inflation") * leverage
