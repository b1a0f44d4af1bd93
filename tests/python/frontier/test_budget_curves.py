from datetime import date, datetime

import polars as pl
import pytest

from inferdex.importing import import_paths
from support.frontiers import rate_of
from support.paths import outside


def call(task, output_tokens, score, **others):
    """A dollar for the input, and a cent for each output token."""
    output_usd = output_tokens / 100
    return {
        **{"workload": "gpqa", "model": "m", "role": "solver", "is_example": False},
        **{"task": task, "trial": "1", "output_tokens": output_tokens, "score": score},
        **{"output_usd": output_usd, "list_cost_usd": 1 + output_usd, "cost_usd": 1 + output_usd},
    } | others


def curves(replay, calls):
    rows = [row | {"file_name": "log", "file_line": line} for line, row in enumerate(calls)]
    return replay.replace("request_costs", rows).table("budget_curves")


def points(table):
    return {
        b: pytest.approx((s, c)) for b, s, c in table["budget_tokens", "score", "cost_usd"].rows()
    }


def test_a_cut_attempt_pays_for_its_budget_and_scores_as_a_guess(replay):
    table = curves(replay, [call("a", 64, 1.0), call("b", 200, 1.0)])
    assert points(table) == {64: (0.625, 1.64), 128: (0.625, 1.96), None: (1.0, 2.32)}


def test_each_task_counts_once_and_unpriced_attempts_not_at_all(replay):
    unpriced = call("b", 10, 1.0, trial="2", cost_usd=None)
    calls = [call("a", 10, 1.0), call("a", 10, 1.0, trial="2"), call("b", 50, 0.0), unpriced]
    assert points(curves(replay, calls)) == {None: (0.5, 1.3)}


def test_calls_are_cut_in_order_and_the_grade_may_be_on_one(replay):
    turns = [(2, 50, 1.0), (0, 100, None), (1, 28, None)]
    calls = [call("a", n, score, workload="agent", calls=1, call_index=i) for i, n, score in turns]
    grader = call("a", 999, 1.0, workload="agent", role="grader")
    expected = {64: (0.0, 1.64), 128: (0.0, 3.28), None: (1.0, 4.78)}
    assert points(curves(replay, [*calls, grader])) == expected


@pytest.mark.parametrize(
    "attempt",
    [
        {"workload": "SWE-bench Verified"},
        {"calls": 7},
        {"list_cost_usd": None, "output_usd": None},
    ],
)
def test_an_attempt_that_cannot_be_cut_gives_only_the_full_run(replay, attempt):
    table = curves(replay, [call("a", 500, 1.0) | attempt])
    assert points(table) == {None: (1.0, 6.0)}
    assert table["uncut_reason"].item() is not None


def test_a_run_of_few_tasks_is_not_compared_with_full_ones(replay):
    calls = [call(task, 9, 1.0, model=model) for model in "xy" for task in "abcde"]
    table = curves(replay, [*calls, call("a", 9, 1.0, model="z")])
    assert table.drop_nulls("excluded_reason")["model"].to_list() == ["z"]


def test_examples_and_ungraded_requests_make_no_curve(replay):
    assert curves(replay, [call("a", 9, 1.0, is_example=True), call("b", 9, None)]).is_empty()


def test_a_run_paid_at_a_cut_price_is_dated_at_the_cut(replay):
    cut = datetime(2025, 6, 10)
    spell = {"endpoint_id": 1, "service_tier": "standard", "min_prompt_tokens": 0}
    spell |= {"input_usd_per_mtok": 1.0, "valid_from": datetime(2025, 1, 1), "valid_to": cut}
    later = {"spell_id": 2, "output_usd_per_mtok": 2.0, "valid_from": cut, "valid_to": None}
    replay.replace("request_costs", [])  # First, so that the new spells do not rebuild it.
    replay.replace(
        "price_spells", [spell | {"spell_id": 1, "output_usd_per_mtok": 9.0}, spell | later]
    )
    calls = [call("a", 9, 1.0, model=f"m{spell_id}", spell_id=spell_id) for spell_id in (1, 2)]
    assert curves(replay, calls)["price_cut_on"].to_list() == [None, date(2025, 6, 10)]


def test_a_cost_that_falls_with_the_budget_fails_the_build(replay):
    rows = [{"budget_tokens": 64, "cost_usd": 2.0}, {"budget_tokens": None, "cost_usd": 1.0}]
    replay.replace("budget_curves", rows)
    assert replay.failures("assert_a_larger_budget_never_costs_less").height == 1


def test_epochs_attempts_alone_give_curves_frontiers_and_rates(replay, tmp_path):
    import_paths(tmp_path, [outside("requests/epoch_attempts.parquet")])
    replay.replace("listed_runs", []).use_workspace(tmp_path, kinds=["requests"])
    cut = replay.table("budget_curves").filter(pl.col("budget_tokens").is_not_null())
    assert set(cut["workload"]) == {"gpqa_diamond", "otis_mock_aime_2024_2025"}
    rates = replay.table("frontier_rates").filter(dataset="requests")
    for benchmark in [*set(cut["workload"]), "swe_bench_verified"]:
        for estimator, form in [("model_free", None), ("cost_grid", "box_tidwell")]:
            assert rate_of(rates, estimator, form, benchmark=benchmark)["rate"] < 0
    assert replay.table("frontier_standings").height > 50
