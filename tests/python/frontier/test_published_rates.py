"""Epoch AI's runs against the report and an independent prototype's results."""

import polars as pl
import pytest

from support.frontiers import rate_of, with_runs
from support.paths import outside

BENCHMARKS = {
    "aime": "otis_mock_aime_2024_2025",
    "chess": "chess_puzzles",
    "fm13": "frontiermath_tiers_1_3_v2",
    "gpqa": "gpqa_diamond",
    "mystery": "mystery_game_puzzles",
}
SPELLINGS = {"acc": "accuracy", "_env": "_envelope", "sfa_A": "sfa", "sfa_B": "sfa_varying"}
FORMS = {"lin": "linear", "quad": "quadratic", "bt": "box_tidwell"}


@pytest.fixture(scope="module")
def epoch(new_replay):
    files = [outside(f"runs/epoch_{name}.csv") for name in ("curves_2026-08", "record_runs")]
    runs = pl.concat([pl.read_csv(path, try_parse_dates=True) for path in files], how="diagonal")
    return with_runs(new_replay(), runs.drop("is_placeholder", "release_corrected"))


@pytest.mark.parametrize(
    ("dataset", "file"), [("epoch_curves", "epoch_curves"), ("epoch_records", "record_runs")]
)
def test_every_expected_rate(epoch, dataset, file):
    rates = epoch.table("frontier_rates").filter(dataset=dataset)
    grids = epoch.table("frontier_sensitivity").filter(dataset=dataset, estimator="model_free")
    expected = pl.read_csv(outside(f"expected/frontier_{file}.csv")).select(
        pl.col("benchmark").replace(BENCHMARKS),
        pl.col("estimator").str.replace_many(SPELLINGS),
        pl.col("form").replace(FORMS).str.replace_many(SPELLINGS),
        "rate",
        "n",
    )
    for benchmark, estimator, form, percent, n_points in expected.rows():
        if estimator == "model_free" and form:
            found = grids.filter(benchmark=benchmark, variant=form).row(0, named=True)
        else:
            found = rate_of(rates, estimator, form, benchmark=benchmark)
        tolerance = 0.5 if form == "box_tidwell" else 0.05
        assert 100 * found["quarterly_decline"] == pytest.approx(percent, abs=tolerance), found
        assert found["n_points"] == n_points


def test_table_1_model_free_row_and_averages(epoch):
    rates = epoch.table("frontier_rates").filter(dataset="epoch_records", estimator="model_free")
    found = dict(rates.select("benchmark", (100 * pl.col("quarterly_decline")).round(1)).rows())
    assert [found[name] for name in BENCHMARKS.values()] == [47.1, 43.0, 53.1, 47.0, 44.0]
    averages = epoch.table("frontier_averages").filter(dataset="epoch_records")
    assert rate_of(averages, "model_free")["quarterly_decline"] == pytest.approx(0.470, abs=5e-4)
    linear = rate_of(averages, "cost_grid", "linear")
    assert linear["quarterly_decline"] == pytest.approx(0.410, abs=1e-3)
    assert linear["low"] < linear["quarterly_decline"] < linear["high"]


def test_table_2(epoch):
    expected = pl.read_csv(outside("expected/frontier_table2.csv"))
    debuts = epoch.table("frontier_since_debut").filter(dataset="epoch_records")
    fits = epoch.table("frontier_parameters").filter(
        dataset="epoch_records", estimator="cost_grid", form="box_tidwell"
    )
    columns = {"b0": "intercept", "b1": "b_x", "b2": "b_t", "b3": "b_xt"}
    columns |= {"lambda_x": "x_exponent", "lambda_t": "t_exponent"}
    for name, quantity, _, value in expected.rows():
        if quantity.startswith("q"):
            row = debuts.filter(benchmark=BENCHMARKS[name], quarters=int(quantity[1]))
            assert 100 * row["quarterly_decline"].item() == pytest.approx(value, abs=0.1)
        elif quantity in columns:
            found = fits.filter(benchmark=BENCHMARKS[name])[columns[quantity]].item()
            assert found == pytest.approx(value, rel=0.03, abs=0.01), (name, quantity)


def test_the_comparison_with_other_technologies(epoch):
    rows = epoch.table("frontier_comparison").filter(dataset="epoch_records").sort("rate")
    # The report's 54 for electricity comes from a factor that it prints rounded to 1.05.
    assert rows["times_faster"].to_list() == pytest.approx([4, 6, 18, 54], rel=0.06)


def test_aiders_embedded_runs(replay):
    rates = replay.table("frontier_rates").filter(dataset="aider", estimator="model_free")
    declines = rates.sort("benchmark")["quarterly_decline"].to_list()
    assert declines == pytest.approx([0.390, 0.455], abs=5e-4)
