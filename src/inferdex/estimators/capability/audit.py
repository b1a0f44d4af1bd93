"""The parts of the audit that need more than SQL."""

from collections.abc import Iterator, Mapping

import polars as pl

from inferdex.estimators.capability.dimensionality import describe_dimensionality
from inferdex.estimators.capability.error_structure import describe_errors
from inferdex.estimators.capability.evidence import Figure, evidence_table
from inferdex.estimators.capability.rank_sensitivity import measure_rank_sensitivity
from inferdex.estimators.capability.response_model import logit


def audit_theta(
    cells: pl.DataFrame,
    fit: Mapping[str, pl.DataFrame],
    *,
    squeeze: float,
    draws: int,
    seed: int,
) -> dict[str, pl.DataFrame]:
    """`cells` are the public scores, and `fit` the tables of `fit_theta_variants`."""
    anchors = fit["dif"].filter("is_anchor")["benchmark"].unique().to_list()
    fitted = cells.join(fit["benchmarks"].drop_nulls("slope"), on="benchmark").with_columns(
        y=logit(pl.col("score"), squeeze)
    )
    released = cells.group_by("model_id").agg(pl.col("release_date").min())
    models = (
        fit["models"].filter(variant="published").drop_nulls("theta").join(released, "model_id")
    )
    evidence = [
        evidence_table("scoring", _describe_provenance(cells, anchors)),
        evidence_table("generalisation", describe_dimensionality(fitted, anchors, seed=seed)),
        evidence_table("decision", describe_errors(models)),
    ]
    return {
        "evidence": pl.concat(evidence),
        "ranks": measure_rank_sensitivity(fitted, draws=draws, seed=seed),
    }


def _describe_provenance(cells: pl.DataFrame, anchors: list[str]) -> Iterator[Figure]:
    samples = {
        "share_of_scores": cells,
        "share_of_anchor_scores": cells.filter(pl.col("benchmark").is_in(anchors)),
    }
    for measure, rows in samples.items():
        counts = rows["evaluated_by"].fill_null("unattributed").value_counts().sort("evaluated_by")
        for evaluator, count in counts.iter_rows():
            yield Figure(measure, evaluator, count / rows.height, count)
