import polars as pl
import pytest

from inferdex.estimators.capability.eci import MODELS_SCHEMA, EciSettings, fit_eci
from support.paths import outside
from support.simulated_scores import largest_gap, predictors, with_scores


def published(name):
    return pl.read_csv(outside(f"scores/epoch_hub/eci_2026-08-11/{name}.csv"))


def simulate(seed):
    cells = with_scores(predictors(60, 16, seed=seed, filled=0.8), sigma=0.1, seed=seed + 50)
    return cells.rename({"model_id": "model", "score": "performance"})


@pytest.fixture(scope="module")
def simulated():
    return simulate(5)


def settings_for(cells, **changes):
    by_theta = cells.unique("model").sort("theta")["model"]
    stated = {"low_anchor": by_theta[10], "high_anchor": by_theta[-10], "draws": 40}
    return EciSettings(reference="b00", **stated | changes)


def test_epochs_own_input_gives_the_published_index():
    settings = EciSettings("Claude 3.5 Sonnet", "GPT-5", "Winogrande", draws=200, level=0.9)
    fit = fit_eci(published("eci_benchmarks"), settings)
    both = fit["models"].join(published("eci_scores"), left_on="model", right_on="Model")
    assert both.height == 222
    assert largest_gap(both["value"], both["eci"]) < 0.25
    assert (both["low"] - both["eci_ci_low"]).abs().median() < 0.5
    assert (both["high"] - both["eci_ci_high"]).abs().median() < 0.5
    items = fit["benchmarks"].join(
        published("edi_scores"), left_on="benchmark", right_on="benchmark_name"
    )
    assert (items["difficulty"] - items["edi"]).abs().median() < 0.05
    assert (items["slope"] / items["estimated_slope_scaled"]).median() == pytest.approx(
        1, abs=0.005
    )


def test_the_embedded_scores_come_near_the_published_index(built):
    versions = published("eci_benchmarks").select("model", model_id="model_version").unique()
    theirs = versions.join(published("eci_scores"), left_on="model", right_on="Model")
    both = built("capability").filter(scale="eci").drop_nulls("value").join(theirs, on="model_id")
    assert both.height > 300
    assert (both["value"] - both["eci"]).abs().median() < 0.6


def test_the_anchors_are_130_and_150_at_every_effort(built):
    eci = dict(built("capability").filter(scale="eci")["model_id", "value"].iter_rows())
    assert eci["claude-3-5-sonnet-20240620"] == pytest.approx(130)
    assert eci["gpt-5-2025-08-07_high"] == eci["gpt-5-2025-08-07_medium"] == pytest.approx(150)


def fit_beside_truth(seed):
    cells = simulate(seed)
    settings = settings_for(cells, draws=100, domains={"half": [f"b{i:02}" for i in range(8)]})
    truth = dict(cells["model", "theta"].iter_rows())
    low, high = truth[settings.low_anchor], truth[settings.high_anchor]
    points = 130 + 20 * (pl.col("model").replace_strict(truth) - low) / (high - low)
    return fit_eci(cells, settings)["models"].with_columns(truth=points).drop_nulls("se")


def test_it_and_a_domain_version_recover_a_simulated_truth():
    # The anchors' errors are common to one table, so coverage shows only over several.
    models = pl.concat(map(fit_beside_truth, range(5)))
    for scale in ("eci", "eci_half"):
        rows = models.filter(scale=scale)
        assert rows.height > 280
        assert (rows["value"] - rows["truth"]).abs().median() < 0.5
        assert rows.select(pl.col("truth").is_between("low", "high").mean()).item() > 0.8


def test_a_seed_repeats_whatever_the_row_order(simulated):
    first = fit_eci(simulated, settings_for(simulated))["models"]
    assert fit_eci(simulated.reverse(), settings_for(simulated))["models"].equals(first)
    assert not fit_eci(simulated, settings_for(simulated, seed=1))["models"].equals(first)


def test_missing_reversed_or_tied_anchors_give_a_reason(simulated):
    usual = settings_for(simulated)
    swapped = {"low_anchor": usual.high_anchor, "high_anchor": usual.low_anchor}
    for cells, changes, reason in [
        (simulated, {"low_anchor": "absent"}, "missing"),
        (simulated, swapped, "not above"),
        (simulated.with_columns(performance=0.0), {}, "not above|at the floor"),
    ]:
        models = fit_eci(cells, settings_for(simulated, **changes))["models"]
        assert models["value"].count() == 0
        assert models["reason"].str.contains(reason).all(ignore_nulls=False)
    assert fit_eci(simulated.clear(), usual)["models"].schema == MODELS_SCHEMA
