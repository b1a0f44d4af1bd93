"""The paper's released runs against independently computed results, and Epoch AI's attempts."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from inferdex.estimators.workloads.bills import bill_quantiles
from inferdex.importing import import_paths
from support.paths import outside

PAIR = ["workload", "cheaper_listed", "dearer_listed"]
FACTORS = {
    "fresh_input_tokens": "usd_per_task_input",
    "visible_output_tokens": "usd_per_task_visible",
    "reasoning_tokens": "usd_per_task_reasoning",
    "input_price": "usd_per_task_input_price",
    "output_price": "usd_per_task_output_price",
}


@pytest.fixture(scope="module")
def imported(new_replay, tmp_path_factory):
    def load(*names, embedded):
        folder = tmp_path_factory.mktemp("published")
        import_paths(folder, [outside(f"requests/{name}") for name in names])
        kinds = {"kinds": ["requests"]} if embedded else {}
        return new_replay().use_workspace(folder, embedded=embedded, **kinds)

    return load


@pytest.fixture(scope="module")
def paper(imported):
    return imported("reversal_requests.csv", "reversal_prices.csv", embedded=False)


@pytest.fixture(scope="module")
def epoch(imported):
    return imported("epoch_attempts.parquet", embedded=True)


def assert_as_expected(found):
    expected = pl.read_csv(outside("expected/reversal_pairs.csv")).select(found.columns)
    assert_frame_equal(found.sort(PAIR), expected.sort(PAIR), rel_tol=1e-9, abs_tol=1e-12)


def test_pairs(paper):
    assert_as_expected(
        paper.table("reversals").select(*PAIR, "shared_tasks", "cost_ratio", "reversed")
    )
    pooled = paper.table("reversal_rates").filter(pl.col("workload").is_null(), statistic="mean")
    assert pooled.select("reversed_pairs", "pairs").row(0) == (20, 99)
    doubtful = paper.table("reversals").filter("reversed", pl.col("p_reversed") < 0.95)
    assert sorted(doubtful["p_reversed"]) == pytest.approx([0.67, 0.75, 0.84], abs=0.04)


def test_attributions(paper):
    wide = paper.table("cost_attribution").pivot(
        "factor", index=["workload", "model_a", "model_b"], values="usd_per_task"
    )
    names = FACTORS | {"model_a": "cheaper_listed", "model_b": "dearer_listed"}
    assert_as_expected(wide.rename(names))


@pytest.mark.parametrize("percent", [10, 50, 90])
def test_quantile_verdicts(paper, percent):
    found = paper.table("quantile_reversals").filter(quantile=percent / 100)
    assert_as_expected(found.select(*PAIR, pl.col("reversed").alias(f"reversed_q{percent}")))


def test_spread_over_repeats(imported):
    files = "reversal_requests.csv", "reversal_repeats.csv", "reversal_prices.csv"
    found = imported(*files, embedded=False).table("repeat_spread")
    expected = pl.read_csv(outside("expected/repeated_trials.csv"))
    both = found.cast({"task": int}).join(
        expected, left_on=["configuration", "task"], right_on=["model", "query_id"]
    )
    # The reference keeps two rows with one trial number apart. Here they are calls of one trial.
    same = both.filter(pl.col("trials") == pl.col("runs"))
    assert (both.height, same.height) == (180, 178)
    for ours, theirs in [("cost_cv", "cost_cv_right"), ("reasoning_ratio", "think_ratio")]:
        assert same[ours].to_list() == pytest.approx(same[theirs].to_list())


def test_forecasts_of_epochs_attempts_are_calibrated_and_beat_the_two_way_fit(epoch):
    scores = epoch.table("forecast_scores").filter(method="factor_model")
    assert scores.height == 3
    assert scores["coverage_90"].is_between(0.87, 0.93).all()
    assert (scores["gain_over_two_way"] > 0).all()


def test_attribution_of_epochs_attempts_sums_to_the_gap_at_p95(epoch):
    assert epoch.failures("assert_attribution_sums_to_the_gap").is_empty()
    assert epoch.failures("assert_bill_changes_sum_to_the_change").is_empty()
    parts = epoch.table("cost_attribution_slices").filter(slice="p95")
    gaps = epoch.table("quantile_reversals").filter(quantile=0.95)
    both = gaps.join(
        parts.group_by("workload", "model_a", "model_b").agg(pl.sum("usd_per_task")),
        left_on=PAIR,
        right_on=["workload", "model_a", "model_b"],
    )
    assert both.height == gaps.height > 1000
    gap = (both["cheaper_listed_usd"] - both["dearer_listed_usd"]).cast(float)
    assert (gap - both["usd_per_task"]).abs().max() < 1e-10


def test_bills_forecast_from_half_of_epochs_tasks_cover_the_other_half(epoch):
    random, covered = np.random.default_rng(0), []
    trials = epoch.table("task_costs").drop_nulls("cost_usd").cast({"cost_usd": float})
    one_each = trials.sort("workload", "configuration", "task", "trial").unique(
        ["workload", "configuration", "task"], keep="first", maintain_order=True
    )
    for _, rows in one_each.group_by("workload", "configuration", maintain_order=True):
        for _ in range(50):
            seen, rest = np.array_split(random.permutation(rows["cost_usd"].to_numpy()), 2)
            sd = seen.std(ddof=1)
            low, _, high = bill_quantiles(
                seen.mean(), sd / len(seen) ** 0.5, sd, len(seen), len(rest)
            )
            covered.append(low <= rest.sum() <= high)
    assert 0.87 < np.mean(covered) < 0.93
