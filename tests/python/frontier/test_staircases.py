"""The SQL frontiers against their definitions."""

import math
from datetime import timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.frontiers import FIRST_DAY, run, with_runs

# Few distinct values, so that ties in every coordinate are common.
RUNS = st.lists(
    st.tuples(
        st.sampled_from("abcde"),
        st.sampled_from([0, 30, 31, 100, 200, 290]),
        st.sampled_from([0.0, 0.1, 0.3, 0.32, 0.5, 0.9, 1.0]),
        st.sampled_from([0.01, 0.02, 0.5, 1.0, 7.0]),
    ),
    min_size=6,
    max_size=25,
)


def cheapest(runs, day, level):
    return min((c for _, t, a, c in runs if t <= day + 1e-6 and a >= level - 1e-9), default=None)


def brute_rate(runs, left_out=None):
    """The paper's model-free rate, on the grid of all the runs."""
    first, last = min(r[1] for r in runs), max(r[1] for r in runs)
    positive = [r[2] for r in runs if r[2] > 0]
    if len({r[0] for r in runs}) < 3 or not positive:
        return None
    levels = min(positive) + np.ptp(positive) * (np.arange(100) + 0.5) / 100
    kept = [r for r in runs if r[0] != left_out]
    changes = [
        math.log(cheapest(kept, day + 365.25 / 4, level) / start) * 4
        for day in np.linspace(first, last, max(2, round(28 * (last - first) / 365.25) + 1))
        if day + 365.25 / 4 <= last
        for level in levels
        if (start := cheapest(kept, day, level))
    ]
    return np.mean(changes) if changes else None


@settings(max_examples=3)
@given(st.lists(RUNS, min_size=15, max_size=15))
def test_sql_matches_brute_force(new_replay, markets):
    rows = [run(*each, benchmark=f"b{i}") for i, runs in enumerate(markets) for each in runs]
    replay = with_runs(new_replay(), rows)
    names = replay.table("frontiers").select("frontier_id", "benchmark")
    corners, changes = replay.table("frontier_corners"), replay.table("frontier_changes")
    nodes = (
        replay.table("frontier_fit_nodes").filter(is_for_charts=False).join(names, "frontier_id")
    )
    records = replay.table("frontier_records")
    for i, runs in enumerate(markets):
        check_corners(runs, corners.filter(benchmark=f"b{i}"))
        check_nodes(runs, nodes.filter(benchmark=f"b{i}").gather_every(7))
        check_rates(runs, changes.filter(benchmark=f"b{i}"))
        check_records(runs, records.filter(benchmark=f"b{i}"))


def valid_on(rows, day):
    on = FIRST_DAY + timedelta(day)
    return rows.filter(pl.col("valid_from") <= on, (pl.col("valid_to") > on).fill_null(True))


def check_corners(runs, corners):
    for day in {r[1] for r in runs}:
        points = {(a, c) for _, t, a, c in runs if t <= day}
        unbeaten = [p for p in points if sum(q[0] >= p[0] and q[1] <= p[1] for q in points) == 1]
        assert sorted(valid_on(corners, day)["accuracy", "cost_usd"].rows()) == sorted(unbeaten)


def check_nodes(runs, nodes):
    interior = [r for r in runs if r[2] < 1]
    for side, on, accuracy, cost in nodes["side", "day", "accuracy", "cost_usd"].rows():
        day = (on - FIRST_DAY).days
        if side == "cost":
            assert cost == cheapest(interior, day, accuracy)
        else:
            assert accuracy == max(a for _, t, a, c in runs if t <= day and c <= cost * 1.000001)


def check_rates(runs, changes):
    def rate(**variant):
        rows = changes.filter(**variant)
        return np.average(rows["rate"], weights=rows["n_levels"]) if rows.height else None

    full = rate(variant_kind="default")
    assert full == pytest.approx(brute_rate(runs), abs=1e-9)
    for model in {r[0] for r in runs} if full is not None else ():
        expected, found = brute_rate(runs, model), rate(variant_kind="left_out", variant=model)
        if expected is not None:
            assert (full if found is None else found) == pytest.approx(expected, abs=1e-9)


def check_records(runs, records):
    for day in {r[1] for r in runs}:
        expected = {step / 20: cheapest(runs, day, step / 20) for step in range(1, 21)}
        found = dict(valid_on(records, day)["level", "cost_usd"].rows())
        assert found == {level: cost for level, cost in expected.items() if cost}


def test_a_missing_corner_fails_the_build(replay):
    with_runs(replay, [run("a", 0, 0.5, 1.0), run("b", 10, 0.6, 2.0)])
    assert replay.failures("assert_no_run_beats_its_frontier").is_empty()
    replay.replace("frontier_corners", replay.table("frontier_corners").filter(model="a"))
    assert replay.failures("assert_no_run_beats_its_frontier").height == 1


def test_staircases_are_drawn_each_half_year_and_on_the_last_day(replay):
    with_runs(replay, [run("a", 10, 0.5, 1.0), run("b", 200, 0.5, 0.5), run("c", 400, 0.7, 2.0)])
    drawn = replay.table("frontier_staircases").select(pl.col("day").cast(pl.String), "model")
    assert drawn.rows() == [
        ("2024-07-01", "a"),
        ("2025-01-01", "b"),
        ("2025-02-04", "b"),
        ("2025-02-04", "c"),
    ]
