"""Each cost fault that users of other tools have reported, from the files to the priced rows."""

import json

import polars as pl
import pytest

from inferdex.importing import import_paths
from support.cost_cases import COST_CASES, peak_rates, write_case


@pytest.mark.parametrize("case", COST_CASES.values(), ids=COST_CASES)
def test_the_case_costs_what_it_should(case, replay, tmp_path):
    import_paths(tmp_path, write_case(case, tmp_path))
    replay.use_workspace(tmp_path, embedded=False)
    if (peak := peak_rates(case)) is not None:
        listed = replay.table("stored.prices")
        replay.replace("stored.prices", pl.concat([listed, peak], how="diagonal_relaxed"))
    rows = replay.table("request_costs")
    reasoning = rows["reasoning_tokens"].sum()
    found = {
        "requests": rows["calls"].fill_null(1).sum(),
        "unpriced_requests": rows["cost_usd"].null_count(),
        "cost_usd_priced": float(rows["cost_usd"].sum()),
        "list_cost_usd": float(rows["list_cost_usd"].sum()),
        "fresh_input": rows["fresh_input_tokens"].sum(),
        "cache_read": rows["cache_read_tokens"].sum(),
        "cache_write": rows["cache_write_tokens"].sum(),
        "cache_write_1h": rows["cache_write_1h_tokens"].sum(),
        "output_visible": rows["output_tokens"].sum() - reasoning,
        "reasoning": reasoning,
        "cost_usd": None if rows["cost_usd"].has_nulls() else float(rows["cost_usd"].sum()),
    }
    expected = {name: value for name, value in case["expected"].items() if name in found}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert ("error" in case["expected"]) == rows["unpriced_reason"].is_not_null().any()
    assert "warning" not in case["expected"] or rows["is_lower_bound"].all()


def priced(replay, folder, case_id):
    import_paths(folder, write_case(COST_CASES[case_id], folder))
    return replay.use_workspace(folder, embedded=False)


def test_a_correction_is_no_price_change(replay, tmp_path):
    assert priced(replay, tmp_path, "correction-is-not-a-change").table("price_spells").height == 1


def test_days_are_cut_in_the_users_time_zone(replay, tmp_path, run_cli):
    case = COST_CASES["timezone-day-and-dst"]
    priced(replay, tmp_path, case["id"]).save(tmp_path, "daily_spend", "spend_by_quarter_hour")
    zone = case["options"]["timezone"]
    shown = run_cli("-C", tmp_path, "spend", "--by", "day", "--timezone", zone, "--format", "json")
    by_day = {row["day"]: row["cost_usd"] for row in json.loads(shown.stdout)}
    assert by_day == pytest.approx(case["expected"]["by_day"])


def test_a_total_says_what_it_leaves_out(replay, tmp_path, run_cli):
    priced(replay, tmp_path, "unknown-is-not-free").save(tmp_path, "daily_spend")
    assert "leaves out 1 unpriced" in run_cli("-C", tmp_path, "spend").stderr
    assert "no requests" in run_cli("-C", tmp_path, "spend", "--since", "2030-01-01").stderr


def test_overlapping_rates_fail_the_build(replay):
    rates = replay.table("request_rates")
    replay.replace("request_rates", pl.concat([rates, rates.head(1)]))
    assert replay.failures("assert_no_request_meets_two_prices").height
