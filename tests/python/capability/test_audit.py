from datetime import date

import numpy as np
import polars as pl
import pytest

from inferdex.estimators.capability.dif import screen_benchmarks
from inferdex.estimators.capability.dimensionality import describe_dimensionality
from inferdex.estimators.capability.rank_sensitivity import measure_rank_sensitivity
from support.paths import outside
from support.simulated_scores import largest_gap, predictors, with_scores

# The paper's Table 13, by calendar year and with the ceiling control.
P_VALUES = {
    "mmlu_external": 0.0005,
    "wino_grande_external": 0.0,
    "arc_ai2_external": 0.0008,
    "gpqa_diamond": 0.0002,
    "hella_swag_external": 0.0004,
    "gsm8k_external": 0.0011,
    "math_level_5": 0.0588,
    "otis_mock_aime_2024_2025": 0.5117,
    "weirdml_external": 0.8893,
}


def test_the_papers_six_anchors_are_flagged_with_its_p_values(built):
    tested = built("benchmark_dif").filter("is_anchor", design="year").drop_nulls("p_value")
    assert dict(tested["benchmark", "p_value"].rows()) == pytest.approx(P_VALUES, abs=1e-4)
    assert set(tested.filter("flagged")["benchmark"]) == set(list(P_VALUES)[:6])


def test_every_p_value_is_the_independent_prototypes(built):
    expected = pl.read_csv(outside("expected/dif.csv")).rename({"benchmark_id": "benchmark"})
    both = built("benchmark_dif").join(expected.drop_nulls(), on=["benchmark", "design"])
    assert both.height == expected.drop_nulls().height
    for ours, theirs in [("p_value", "p_curvature"), ("p_uniform", "p_uniform_right")]:
        assert largest_gap(both[ours], both[theirs]) < 2e-4


def test_the_papers_three_benchmarks_saturate_in_its_months(built):
    saturated = built("benchmark_saturation").drop_nulls("first_saturated_month")
    assert dict(saturated.filter(margin=0.05)["benchmark", "first_saturated_month"].rows()) == {
        "hella_swag_external": date(2023, 5, 1),
        "math_level_5": date(2025, 5, 1),
        "otis_mock_aime_2024_2025": date(2026, 4, 1),
    }
    assert dict(saturated["margin"].value_counts().rows()) == {0.02: 1, 0.05: 3, 0.1: 6}


def test_coverage_explains_the_error_as_in_the_paper(figure):
    assert round(figure("log_se_r_squared", "theta"), 3) == 0.126
    assert round(figure("log_se_r_squared", "theta and log cells"), 3) == 0.690
    assert round(figure("median_anchor_spearman", "all pairs"), 3) == 0.809
    assert round(figure("spearman_with_theta", "eci"), 3) == 0.930


def test_the_dispositions_are_the_papers_and_follow_the_evidence(built, replay):
    def dispositions(audit):
        return audit.sort("step")["disposition"].to_list()

    assert dispositions(built("validity_audit")) == ["fail", "not established", "pass", "pass"]
    other = {
        "flagged_anchors": 0.0,
        "share_of_anchors": 0.8,
        "spearman_with_theta": 0.3,
        "reliability": 0.5,
    }
    value = pl.col("measure").replace_strict(other, default=pl.col("value"))
    replay.replace("audit_evidence", built("audit_evidence").with_columns(value=value))
    assert dispositions(replay.table("validity_audit")) == ["pass", "pass", "fail", "fail"]


def test_scales_agree_as_polars_says(built):
    values = built("capability").filter(scale="theta").join(built("capability"), on="model_id")
    pairs = values.filter(scale_right="arena/text/overall")
    rho = pairs.select(pl.corr("value", "value_right", method="spearman")).item()
    row = built("scale_agreement").filter(scale_a="theta", scale_b="arena/text/overall")
    assert row["n_models", "spearman"].row(0) == (pairs.height, pytest.approx(rho))
    assert rho > 0.9


def test_the_screen_finds_a_planted_shift_and_keeps_its_level():
    is_late = pl.col("model_id") >= "m120"
    cells = predictors(200, 60, seed=8).with_columns(
        y=pl.col("y") + 0.4 * (is_late & (pl.col("benchmark") == "b07")),
        release_date=pl.date(2024 + is_late, 1, 1),
        benchmark_release_date=pl.lit(None, pl.Date),
        developer=pl.lit(None, pl.String),
        evaluated_by=pl.lit(None, pl.String),
    )
    tests = screen_benchmarks(with_scores(cells, sigma=0.3, seed=9)).filter(design="year")
    planted = tests.filter(benchmark="b07").row(0, named=True)
    assert planted["flagged"]
    assert planted["shift"] == pytest.approx(0.4, abs=0.1)
    assert tests["flagged"].sum() <= 8


@pytest.mark.parametrize("factors", [1, 2])
def test_the_factor_count_is_the_simulated_one(factors):
    parts = [
        predictors(200, 4, seed=part).with_columns(pl.col("benchmark") + str(part))
        for part in range(factors)
    ]
    cells = pl.concat(parts)
    cells = cells.with_columns(pl.col("y") + np.random.default_rng(0).normal(0, 0.5, cells.height))
    figures = {each.measure: each.value for each in describe_dimensionality(cells, [], seed=0)}
    assert figures["factors"] == factors


def test_a_rank_that_rests_on_one_benchmark_names_it():
    is_planted = (pl.col("model_id") == "m000") & (pl.col("benchmark") == "b03")
    cells = predictors(50, 5, seed=10).with_columns(y=pl.col("y") + 8 * is_planted, sigma=0.1)
    ranks = measure_rank_sensitivity(cells, draws=100, seed=0).sort("model_id")
    width = ranks["worst_rank"] - ranks["best_rank"]
    assert (width.arg_max(), ranks["pivotal_benchmark"][0]) == (0, "b03")
    assert ranks["rank_without_it"][0] > ranks["rank"][0]
