import numpy as np
import polars as pl
import pytest
from scipy import optimize

from inferdex.estimators.capability import arrow_system
from inferdex.estimators.capability.response_model import Reference, fit_response_model
from support.paths import CASES
from support.simulated_scores import largest_gap, predictors, with_scores

ANCHORS = ["b00", "b01", "b02", "b03"]


def fit(cells, anchors=ANCHORS):
    return fit_response_model(cells, anchors=anchors, reference=Reference("b00"))


@pytest.fixture(scope="module")
def simulated():
    return with_scores(predictors(300, 12, seed=1, filled=0.7), sigma=0.3, seed=2)


def test_every_theta_and_error_is_the_published_one(built, figure):
    published = pl.read_csv(CASES / "published_theta.csv")
    both = built("capability").filter(scale="theta").join(published, on="model_id", how="full")
    assert both.height == 782
    assert largest_gap(both["value"], both["theta"]) < 0.001
    assert largest_gap(both["se"], both["se_theta"]) < 0.001
    assert round(figure("sigma", "published"), 4) == 0.4493


def test_the_anchors_and_benchmarks_are_the_published_ones(built):
    published = pl.read_csv(CASES / "published_benchmarks.csv").rename(
        {"benchmark_id": "benchmark"}
    )
    anchors = set(built("benchmark_battery").filter("is_anchor")["benchmark"])
    assert anchors == set(published.filter("is_anchor")["benchmark"])
    assert len(anchors) == 10
    both = built("benchmark_parameters").filter(scale="theta").join(published, on="benchmark")
    assert largest_gap(both["slope"], both["discrimination"]) < 0.001
    assert largest_gap(both["difficulty"], both["difficulty_right"]) < 0.001


def test_the_refits_have_the_published_figures(built, figure):
    assert built("benchmark_battery")["is_strict_anchor"].sum() == 4
    assert figure("largest_move", "half_squeeze") == pytest.approx(0.290034, abs=1e-5)
    assert figure("median_move", "half_squeeze") == pytest.approx(0.019649, abs=1e-5)
    assert built("theta_variants").filter(variant="without_flagged").height == 745
    assert figure("spearman_with_published", "without_flagged") > 0.99


def test_plausible_values_spread_as_the_errors_say(built):
    draws = built("plausible_values").join(built("theta_variants"), on=["variant", "model_id"])
    z = (draws["theta"] - draws["theta_right"]) / draws["se"]
    assert (z.mean(), z.std()) == pytest.approx((0, 1), abs=0.03)


def test_it_recovers_a_simulated_truth(simulated):
    fitted = fit(simulated)
    both = fitted.models.join(simulated.unique("model_id"), on="model_id", suffix="_true")
    errors = both["theta"] - both["theta_true"]
    assert errors.std() < 0.12
    assert ((errors - errors.mean()).abs() < 1.96 * both["se"]).mean() > 0.88
    items = fitted.benchmarks.join(simulated.unique("benchmark"), on="benchmark", suffix="_true")
    assert largest_gap(items["slope"], items["slope_true"]) < 0.12
    assert fitted.sigma == pytest.approx(0.3, rel=0.1)


def test_it_agrees_with_a_general_optimiser():
    cells = with_scores(predictors(15, 4, seed=3), sigma=0.3, seed=4)
    y = np.log(cells["score"] / (1 - cells["score"])).to_numpy().reshape(15, 4)

    def objective(values):
        theta, log_slope, difficulty = values[:15], np.r_[0, values[15:18]], np.r_[0, values[18:]]
        residual = y - np.exp(log_slope) * (theta[:, None] - difficulty)
        penalty = (theta @ theta + difficulty @ difficulty) / 25 + log_slope @ log_slope / 1.5**2
        return (y.size * np.log(np.mean(residual**2)) + penalty) / 2

    best = optimize.minimize(objective, np.zeros(21), jac="3-point").x
    assert fit(cells).models["theta"].to_numpy() == pytest.approx(best[:15], abs=1e-4)


def test_row_order_and_the_solver_for_large_tables_change_nothing(simulated, monkeypatch):
    thetas = fit(simulated).models["theta"]
    assert fit(simulated.reverse()).models["theta"].equals(thetas)
    monkeypatch.setattr(arrow_system, "MAX_DIRECT_SIDE", 0)
    assert largest_gap(fit(simulated).models["theta"], thetas) < 1e-6


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda cells: cells.filter(model_id="m000"), "fewer than two linked benchmarks"),
        (lambda cells: cells.filter(benchmark="b00"), "fewer than two linked benchmarks"),
        (lambda cells: cells.with_columns(score=0.0), "fit exactly"),
        (lambda cells: cells.with_columns(score=0.5), "fit exactly"),
    ],
    ids=["one model", "one benchmark", "all zeros", "all ties"],
)
def test_degenerate_scores_give_a_reason(simulated, change, reason):
    models = fit(change(simulated)).models
    assert models["theta"].count() == 0
    assert models["reason"].str.contains(reason).all(ignore_nulls=False)


def test_a_disconnected_benchmark_and_its_models_get_reasons(simulated):
    island = pl.DataFrame({"model_id": list("wxyz"), "benchmark": "island", "score": 0.4})
    fitted = fit(pl.concat([simulated.select(island.columns), island]))
    assert fitted.models.drop_nulls("reason")["model_id"].to_list() == list("wxyz")
    assert fitted.benchmarks.drop_nulls("reason")["benchmark"].to_list() == ["island"]
