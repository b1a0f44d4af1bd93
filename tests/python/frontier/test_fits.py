"""The fits against a known truth, an independent implementation and data that support none."""

import numpy as np
import polars as pl
import pytest
from benchmarks.plain_frontier_fits import disagreements, plain_fits
from benchmarks.simulated_runs import simulate_runs
from polars.testing import assert_frame_equal

from inferdex.estimators.frontier.fit import SCHEMAS, fit_frontiers
from support.frontiers import rate_of, run, with_runs

RATE = -2.5
INPUTS = ["frontiers", "frontier_fit_runs", "frontier_fit_nodes", "frontier_rate_nodes"]


@pytest.fixture(scope="module")
def known_market(new_replay):
    runs = [
        simulate_runs(models=300, rate=RATE, benchmark="noisy"),
        simulate_runs(
            models=300, budgets=30, rate=RATE, inefficiency=0, noise=0, benchmark="exact"
        ),
    ]
    return with_runs(new_replay(), pl.concat(runs))


@pytest.fixture(scope="module")
def small_market(new_replay):
    replay = with_runs(new_replay(), simulate_runs(models=30, budgets=5, seed=1))
    return [replay.table(name) for name in INPUTS]


def test_a_known_rate_comes_back(known_market):
    rates = known_market.table("frontier_rates")
    exact = rates.filter(benchmark="exact").drop_nulls("rate")
    # Accuracy stops rising with cost at the best score of the day, which those fits read as time.
    is_capped = pl.col("estimator").is_in(["accuracy_grid", "accuracy_envelope"])
    assert exact.filter(~is_capped)["rate"].to_list() == pytest.approx([RATE] * 19, rel=0.05)
    assert exact.filter(is_capped)["rate"].to_list() == pytest.approx([RATE] * 6, rel=0.2)
    noisy = rates.filter(benchmark="noisy")
    assert rate_of(noisy, "model_free")["rate"] == pytest.approx(RATE, rel=0.1)
    for estimator in ("cost_grid", "cost_all", "cost_sfa"):
        assert rate_of(noisy, estimator, "linear")["rate"] == pytest.approx(RATE, rel=0.05)


def test_the_stochastic_frontier_separates_inefficiency_from_noise(known_market):
    fits = known_market.table("frontier_parameters").filter(benchmark="noisy")
    fit = rate_of(fits, "cost_sfa_varying", "linear")
    found = [fit[name] for name in ("inefficiency_scale", "inefficiency_trend", "noise_sd", "b_x")]
    assert found == pytest.approx([0.8, 0.0, 0.3, 1.0], abs=0.1)


def test_the_envelope_is_never_dearer_than_a_run(known_market):
    fits = known_market.table("frontier_parameters").filter(benchmark="noisy")
    fit = rate_of(fits, "cost_envelope", "linear")
    key = known_market.table("frontiers").filter(benchmark="noisy")["frontier_id"].item()
    runs = known_market.table("frontier_fit_runs").filter(frontier_id=key)
    logits = (runs["accuracy"] / (1 - runs["accuracy"])).log()
    fitted = fit["intercept"] + fit["b_x"] * logits + fit["b_t"] * (runs["years"] - fit["t_centre"])
    assert (runs["cost_usd"].log() - fitted).min() == pytest.approx(0, abs=1e-8)


def test_surfaces_follow_the_empirical_frontiers(known_market):
    surfaces = known_market.table("frontier_surfaces").filter(benchmark="exact")
    cost = surfaces.filter(side="cost").drop_nulls("cost_usd")
    assert (cost["fitted_cost_usd"] / cost["cost_usd"]).log().abs().median() < 0.1
    assert cost["rate"].median() == pytest.approx(RATE, rel=0.05)
    accuracy = surfaces.filter(side="accuracy").drop_nulls("accuracy")
    assert (accuracy["fitted_accuracy"] - accuracy["accuracy"]).abs().median() < 0.05


def test_every_fit_agrees_with_statsmodels_and_scipy(small_market):
    fitted, plain = fit_frontiers(*small_market), plain_fits(*small_market)
    assert plain.height == fitted["parameters"].height == 30
    assert disagreements(fitted, plain).is_empty()


def test_leaving_a_model_out_is_a_refit_on_the_others(small_market):
    _, runs, nodes, _ = small_market
    nodes = nodes.filter(side="cost", is_for_charts=False)
    variants = fit_frontiers(*small_market)["variants"]
    model, rate = variants.filter(variant_kind="left_out", form="linear")["variant", "rate"].row(1)
    t, a, c = runs.filter(pl.col("model") != model)["years", "accuracy", "cost_usd"].to_numpy().T
    times, levels = nodes["years", "accuracy"].to_numpy().T
    reached = (t <= times[:, None] + 1e-9) & (a >= levels[:, None] - 1e-9)
    costs = np.where(reached, c, np.inf).min(axis=1)
    terms = np.column_stack([np.ones_like(times), np.log(levels / (1 - levels)), times])
    kept = reached.any(axis=1)
    assert rate == pytest.approx(np.linalg.lstsq(terms[kept], np.log(costs[kept]))[0][2])


def test_the_order_of_the_rows_changes_nothing(small_market):
    shuffled = [frame.sample(fraction=1, shuffle=True, seed=1) for frame in small_market]
    for ours, other in zip(
        fit_frontiers(*small_market).values(), fit_frontiers(*shuffled).values(), strict=True
    ):
        assert_frame_equal(ours, other, check_exact=True)


def test_no_runs_give_empty_typed_tables(replay):
    inputs = list(map(with_runs(replay, []).table, INPUTS))
    assert {name: table.schema for name, table in fit_frontiers(*inputs).items()} == SCHEMAS
    assert replay.table("frontier_comparison").is_empty()


def test_data_that_support_no_fit_give_reasons(replay):
    steps = range(8)
    markets = {
        "one model": [("m", 50 * i, 0.1 + 0.1 * i, 1.0 + i) for i in steps],
        "one day": [(f"m{i}", 0, 0.1 + 0.1 * i, 1.0 + i) for i in steps],
        "all zeros": [(f"m{i}", 50 * i, 0.0, 1.0 + i) for i in steps],
        "all ones": [(f"m{i}", 50 * i, 1.0, 9.0 - i) for i in steps],
        "all ties": [(f"m{i}", 50 * i, 0.5, 1.0) for i in steps],
        "no costs": [(f"m{i}", 50 * i, 0.5, None) for i in steps],
        "late start": [(f"m{i}", 50 * i, 0.5 * (i == 7), 1.0 + i) for i in steps],
        "before the origin": [
            (f"m{i}", 90 * i - 999, 0.1 + 0.1 * (i * 3 % 8), 2.0**i) for i in steps
        ],
    }
    runs = [run(*each, benchmark=name) for name, rows in markets.items() for each in rows]
    rates = with_runs(replay, runs).table("frontier_rates")
    assert rates.height == 31 * len(markets)
    found = rates.drop_nulls("rate").filter(pl.col("benchmark") != "before the origin")
    assert found["benchmark", "estimator"].rows() == [
        ("all ones", "model_free"),
        ("all ties", "model_free"),
    ]
    early = rate_of(rates, "cost_grid", "box_tidwell", benchmark="before the origin")
    assert early["reason"] == "a run is older than the time origin"
    for name in ("surfaces", "since_debut", "comparison", "grids", "records", "standings"):
        numbers = replay.table(f"frontier_{name}").select(pl.col(pl.Float64).is_finite().all())
        assert all(numbers.row(0)), name
