"""Each cost fault that users of other tools have reported, from the files to the priced rows."""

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
        "requests": rows.height,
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


def test_overlapping_rates_fail_the_build(replay):
    rates = replay.table("request_rates")
    replay.replace("request_rates", pl.concat([rates, rates.head(1)]))
    assert replay.failures("assert_no_request_meets_two_prices").height
