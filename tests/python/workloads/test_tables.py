"""Each rule of the workload tables, on data small enough to work by hand."""

import numpy as np
import polars as pl
import polars.selectors as cs
import pytest

PUBLIC = [
    *("task_costs", "workload_costs", "comparisons", "reversals", "quantile_reversals"),
    *("reversal_rates", "cost_attribution", "cost_attribution_slices", "cost_quantiles"),
    *("repeat_spread", "usage_diagnostics", "cost_forecasts", "forecast_scores"),
    *("bill_forecasts", "bill_changes"),
]
DBT_TESTS = [
    "assert_attribution_sums_to_the_gap",
    "assert_bill_changes_sum_to_the_change",
    "assert_task_costs_keep_every_trial",
]


def by(key, found, column):
    return {row[key]: row[column] for row in found}


def test_a_reversal_is_found_on_shared_tasks_without_the_graders_calls(rows):
    (pair,) = rows("reversals", "graded", cheaper_listed="small", dearer_listed="large")
    assert (pair["shared_tasks"], pair["dropped_tasks"]) == (20, 2)
    assert pair["cost_ratio"] == pytest.approx(0.041 / 0.011)
    assert (pair["reversed"], pair["p_reversed"]) == (True, 1)


def test_ranks_and_the_pareto_set_leave_out_a_pilot_and_an_unpriced_model(rows):
    found = rows("workload_costs", "graded")
    unranked = {"twin": None, "unheard-of": None}
    assert by("model", found, "listed_rank") == {"small": 1, "mid": 2, "large": 3} | unranked
    assert by("model", found, "actual_rank") == {"mid": 1, "large": 2, "small": 3} | unranked
    assert (
        by("model", found, "is_pareto") == {"mid": True, "large": True, "small": False} | unranked
    )
    assert by("model", found, "dominated_by")["small"] == "mid"
    assert by("model", found, "usd_per_correct")["mid"] == pytest.approx(0.004 / 0.6)
    reasons = by("model", found, "unranked_reason")
    assert reasons["twin"] == "it has a cost for 3 of 20 common tasks"
    assert reasons["unheard-of"].startswith("unknown model")


def test_a_few_tasks_give_a_verdict_but_no_probability(rows):
    (pair,) = rows("reversals", "graded", cheaper_listed="twin", dearer_listed="mid")
    assert (pair["reversed"], pair["p_reversed"]) == (False, None)
    assert pair["reason"] == "too few shared tasks for an interval"


def test_equal_prices_are_no_pair_and_equal_costs_no_reversal(rows):
    found = rows("reversals", "ties")
    assert by("cheaper_listed", found, "p_reversed") == {"small": 0, "twin": 0}
    assert not any(row["reversed"] for row in found + rows("quantile_reversals", "ties"))
    for row in rows("workload_costs", "ties"):
        assert (row["actual_rank"], row["is_pareto"], row["usd_per_correct"]) == (1, True, None)
        assert row["reason"] == "no correct answer"
        assert row["accuracy_high"] == pytest.approx(0.168, abs=1e-3)  # Clopper-Pearson, 0 of 20.


def test_a_price_cut_between_two_runs_is_not_a_reversal(rows):
    (pair,) = rows("reversals", "repriced")
    assert (pair["cheaper_listed"], pair["reversed"]) == ("cut", False)
    assert pair["cost_ratio"] == pytest.approx(0.006 / 0.01005)


def test_bills_stand_in_only_for_missing_tokens(rows):
    assert by("factor", rows("cost_attribution", "billed"), "usd_per_task") == {
        "unsplit": pytest.approx(0.494)
    }
    # The billed half of the tasks must not pass for a difference in tokens.
    assert by("factor", rows("cost_attribution", "part billed"), "usd_per_task") == pytest.approx(
        {
            "unsplit": 0.247,
            "fresh_input_tokens": 0,
            "output_tokens": 0,
            "input_price": -0.0005,
            "output_price": -0.001,
        }
    )


def test_slices_count_tasks_by_difficulty_and_correctness(rows):
    found = rows("cost_attribution_slices", "graded", model_a="small", model_b="mid")
    assert by("slice", found, "tasks") == {
        **{"all": 20, "p50": 20, "p95": 20, "easy": 12, "medium": 8},
        **{"both_correct": 10, "one_correct": 2, "both_wrong": 8},
    }


def test_difficulty_has_the_papers_bands_for_eight_models(replay):
    cells = [
        {"workload": "w", "task": str(right), "configuration": str(model), "score": model < right}
        for right in range(9)
        for model in range(8)
    ]
    found = replay.replace("task_means", cells).table("workload_tasks").sort("task")
    assert found["difficulty"].to_list() == ["hard"] * 3 + ["medium"] * 3 + ["easy"] * 3


def test_trials_are_averaged_first_and_one_with_no_tokens_is_missing(rows):
    (summary,) = rows("workload_costs", "repeats")
    assert summary["cost_usd"] == pytest.approx((0.004 + 0.010) / 2)
    (spread,) = rows("repeat_spread", "repeats")
    assert (spread["trials"], spread["cost_ratio"]) == (2, pytest.approx(3))
    assert rows("task_costs", "repeats", trial="3")[0]["cost_usd"] is None


def test_labels_add_only_what_tells_two_apart(rows):
    assert {row["configuration"] for row in rows("workload_costs", "labels")} == {
        *("mid", "small (low)", "small (high) via here", "small (high) via o'there")
    }


def test_requests_with_no_task_give_a_distribution_but_no_pairs(rows):
    (pair,) = rows("comparisons", "no ids")
    assert (pair["cost_ratio"], pair["reason"]) == (None, "the log has no task ids")
    found = rows("cost_quantiles", "no ids", configuration="small")
    costs = 0.001 + 0.0002 * np.arange(30)
    assert [row["cost_usd"] for row in found] == pytest.approx(
        [np.quantile(costs, row["quantile"]) for row in found], rel=0.005
    )


def test_one_model_or_separate_tasks_say_what_is_missing(rows):
    (alone,) = rows("workload_costs", "alone")
    assert (alone["cost_usd"], alone["cost_usd_low"]) == (pytest.approx(0.003), None)
    assert alone["reason"] == "no scores; too few tasks for an interval"
    assert rows("forecast_scores", "alone")[0]["reason"].startswith("too few tasks")
    (apart,) = rows("comparisons", "apart", model_a="small", model_b="mid")
    assert apart["reason"] == "they share no task that has a cost"
    assert [row["actual_rank"] for row in rows("workload_costs", "apart")] == [None] * 3


def test_turn_diagnostics_recover_a_growing_context(rows):
    (found,) = rows("usage_diagnostics", "agent")
    turns = np.arange(1, 13)
    costs = turns * (turns + 1)
    (slope, _), covariance = np.polyfit(np.log(turns), np.log(costs), 1, cov=True)
    assert found["turn_elasticity"] == pytest.approx(slope)
    assert found["turn_elasticity_se"] == pytest.approx(covariance[0, 0] ** 0.5)
    assert (found["context_growth_tokens"], found["fresh_input_cost_share"]) == (100, 1)
    assert (found["limited_runs"], found["limited_cost_share"]) == (
        1,
        pytest.approx(156 / costs.sum()),
    )


def test_context_growth_is_fitted_where_calls_come_summed(made_up, replay):
    groups = made_up.table("request_groups").drop("smallest_prompt_tokens", "largest_prompt_tokens")
    found = replay.replace("request_groups", groups).table("usage_diagnostics")
    assert found.filter(workload="agent")["context_growth_tokens"].item() == pytest.approx(100)


@pytest.mark.parametrize("table", PUBLIC)
def test_every_number_is_finite(made_up, table):
    found = made_up.table(table)
    assert found.height
    assert found.select(pl.all_horizontal(True, cs.float().is_finite()).all()).item()


def test_no_requests_give_empty_tables(replay):
    replay.replace("request_costs", [])
    assert [table for table in PUBLIC if replay.table(table).height] == []


@pytest.mark.parametrize("name", DBT_TESTS)
def test_the_dbt_tests_pass_on_awkward_data(made_up, name):
    assert made_up.failures(name).is_empty()


@pytest.mark.parametrize(
    ("name", "table"),
    list(zip(DBT_TESTS, ["cost_attribution_slices", "bill_changes", "task_costs"], strict=True)),
)
def test_the_dbt_tests_fail_when_rows_are_lost(made_up, replay, name, table):
    every_other = made_up.table(table).sort(pl.all()).gather_every(2)
    replay.replace(table, every_other)
    for whole in ("pair_fit", "request_groups"):
        replay.replace(whole, made_up.table(whole))
    assert replay.failures(name).height


def test_the_example_shows_calls_that_hit_the_length_cap(replay):
    assert replay.table("usage_diagnostics")["limited_runs"].sum() == 162
