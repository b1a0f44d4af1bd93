"""The estimators against independent implementations and simulated truths."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal
from scipy.stats import bootstrap

from inferdex.estimators.workloads.bills import bill_quantiles
from inferdex.estimators.workloads.cost_model import LEVELS
from inferdex.estimators.workloads.forecast import LEVEL_COLUMNS, forecast_costs
from inferdex.estimators.workloads.pairs import compare_pairs
from inferdex.estimators.workloads.quantiles import sorted_quantiles, weights_at_quantile
from inferdex.estimators.workloads.shared_tasks import USAGE
from inferdex.estimators.workloads.summaries import summarise_configurations

COSTS = st.lists(st.integers(0, 20) | st.floats(0, 100), min_size=1, max_size=60)


def cells(costs, scores=np.nan):
    """Rows for every estimator, from a matrix of tasks by configurations. NaN was not run."""
    task, column = np.indices(costs.shape).reshape(2, -1)
    frame = pl.DataFrame(
        {
            "task": task.astype(str),
            "configuration": column.astype(str),
            "position": column,
            "cost_usd": costs.ravel(),
            "score": np.broadcast_to(scores, costs.shape).astype(float).ravel(),
        },
        nan_to_null=True,
    )
    return frame.drop_nulls("cost_usd").with_columns(
        workload=pl.lit("w"),
        difficulty=pl.lit(None, pl.String),
        is_split=False,
        units=1,
        cost_variance=0.0,
        **dict.fromkeys(USAGE, 0.0),
    )


def simulated_costs(n_tasks, n_configurations, seed=0):
    random = np.random.default_rng(seed)
    hardness = random.normal(size=(n_tasks, 1)) * random.uniform(0.2, 1.5, n_configurations)
    noise = random.normal(size=hardness.shape) * random.uniform(0.1, 0.6, n_configurations)
    return np.exp(random.normal(size=n_configurations) + hardness + noise)


@pytest.mark.parametrize("n_tasks", [80, 2500], ids=["by task", "by block"])
def test_the_paired_interval_agrees_with_scipy(n_tasks):
    costs = simulated_costs(n_tasks, 2)
    ours = compare_pairs(cells(costs), draws=4000, seed=0)["intervals"]
    theirs = bootstrap(
        costs.T,
        lambda a, b, axis: a.sum(axis) / b.sum(axis),
        paired=True,
        method="percentile",
        n_resamples=2000,
        rng=0,
    ).confidence_interval
    ends = ours.select("cost_ratio_low", "cost_ratio_high").row(0)
    assert ends == pytest.approx(theirs, abs=0.08 * (theirs.high - theirs.low))


def test_intervals_of_cost_per_correct_answer_cover_the_truth():
    random = np.random.default_rng(0)
    costs, scores = random.lognormal(0, 0.7, (200, 300)), random.random((200, 300)) < 0.6
    found = summarise_configurations(cells(costs, scores), draws=500, seed=0)["summaries"]
    truth = np.exp(0.7**2 / 2) / 0.6
    covered = (found["usd_per_correct_low"] < truth) & (found["usd_per_correct_high"] > truth)
    assert 0.91 < covered.mean() < 0.98


def test_a_long_grouped_log_has_the_intervals_of_its_requests():
    grouped = cells(np.array([[1.0], [2.0], [9.0]])).with_columns(
        units=pl.Series([9000, 2000, 500])
    )
    single = grouped[np.repeat(np.arange(3), grouped["units"])].with_columns(units=1)
    short, full = (summarise_configurations(rows, draws=2000, seed=0) for rows in (grouped, single))
    for name in short:
        assert_frame_equal(short[name], full[name], rel_tol=3e-3)


@given(COSTS, st.floats(0, 1))
def test_the_tasks_at_a_quantile_average_to_it(costs, level):
    costs = np.sort(costs).astype(float)
    near, weights = weights_at_quantile(costs, level)
    expected = pytest.approx(np.quantile(costs, level), abs=1e-9)
    assert weights @ costs[near] == expected
    assert sorted_quantiles(costs, np.array([level]))[0] == expected
    assert weights.min() >= 0
    assert weights.sum() == pytest.approx(1)


@pytest.mark.parametrize("more", [10, 1000])
def test_bill_intervals_cover_simulated_bills(more):
    random = np.random.default_rng(0)
    seen, bills = (
        random.lognormal(size=(1000, 200)),
        random.lognormal(size=(1000, more)).sum(axis=1),
    )
    low, _, high = np.transpose(
        [bill_quantiles(x.mean(), x.std(ddof=1) / 200**0.5, x.std(ddof=1), 200, more) for x in seen]
    )
    assert 0.86 < np.mean((low < bills) & (bills < high)) < 0.94


def test_forecasts_are_calibrated_on_cells_that_were_never_shown():
    costs = simulated_costs(400, 12)
    hidden = np.random.default_rng(1).random(costs.shape) < 0.3
    found = forecast_costs(cells(np.where(hidden, np.nan, costs)), seed=0)
    forecasts = found["forecasts"]
    actual = costs[forecasts["task"].cast(int), forecasts["configuration"].cast(int)]
    below = (actual[:, None] < forecasts.select(LEVEL_COLUMNS).to_numpy()).mean(axis=0)
    assert forecasts.height == hidden.sum()
    assert below == pytest.approx(LEVELS, abs=0.035)
    ranking = found["scores"].sort("pinball_log")["method"].to_list()
    assert ranking == ["factor_model", "two_way", "pooled"]


ESTIMATORS = {
    "pairs": lambda rows: compare_pairs(rows, draws=50, seed=3),
    "summaries": lambda rows: summarise_configurations(rows, draws=50, seed=3),
    "forecast": lambda rows: forecast_costs(rows, seed=3),
}
WITH_GAPS = np.where(np.eye(30, 3), np.nan, 1.0)


@pytest.mark.parametrize("estimate", ESTIMATORS.values(), ids=ESTIMATORS)
def test_the_order_of_rows_changes_nothing(estimate):
    rows = cells(simulated_costs(30, 3) * WITH_GAPS, np.arange(30)[:, None] % 2)
    shuffled = estimate(rows.sample(fraction=1, shuffle=True, seed=1))
    for name, table in estimate(rows).items():
        assert_frame_equal(table, shuffled[name], check_exact=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("estimate", ESTIMATORS.values(), ids=ESTIMATORS)
@pytest.mark.parametrize(
    "costs",
    [
        WITH_GAPS,
        0 * WITH_GAPS,
        WITH_GAPS * [1e-9, 1, 1e6],
        np.ones((30, 1)),
        np.ones((1, 3)),
        WITH_GAPS[:0],
    ],
    ids=["ties", "zeros", "far apart", "one model", "one task", "empty"],
)
def test_degenerate_data_gives_typed_tables_of_finite_numbers(estimate, costs):
    usual = estimate(cells(simulated_costs(30, 3)))
    for name, table in estimate(cells(costs, 0.0)).items():
        assert table.schema == usual[name].schema
        assert all(column.is_finite().all() for column in table if column.dtype == pl.Float64)
