"""The arithmetic behind axes, labels and surfaces."""

import math
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inferdex.report.charts.axes import fall_axis, linear_axis, log_axis
from inferdex.report.charts.labels import spread
from inferdex.report.charts.surface import make_mesh
from inferdex.report.wording import fall, yearly_change


@given(st.lists(st.floats(0, 400), max_size=8))
def test_spread_labels_keep_their_order_and_their_distance(positions):
    moved = spread(positions, 14)
    in_order = [moved[n] for n in sorted(range(len(moved)), key=positions.__getitem__)]
    assert all(below - above > 13.999 for above, below in pairwise(in_order))
    assert sum(moved) == pytest.approx(sum(positions), abs=1e-6)


def test_labels_with_room_stay_put():
    assert spread([50, 10, 200, 200], 14) == [50, 10, 193, 207]


@given(st.lists(st.floats(1e-12, 1e9), min_size=1, max_size=5))
def test_axes_hold_their_values(values):
    for axis in (log_axis(values, ""), linear_axis(values, ""), linear_axis(values, "", zero=True)):
        assert all(0 <= axis.share(value) <= 1 for value in values)
    assert 2 <= len(log_axis(values, "").guide["values"]) <= 7
    assert all(0 <= fall_axis(values).share(-value) <= 1 for value in values)


def test_the_mesh_lies_on_the_surface_and_stops_at_each_days_best():
    days = {date(2025, 1, 1): 3, date(2025, 2, 1): 6}
    curves = {day: [(y, 10.0**y) for y in range(top + 1)] for day, top in days.items()}
    mesh = make_mesh(curves)
    assert [row[-1].level for row in mesh] == [3, 6]
    assert all(node.cost == pytest.approx(10**node.level) for row in mesh for node in row)
    assert not make_mesh({date(2025, 1, 1): [(0, 1), (1, 2)]})


@pytest.mark.parametrize(
    ("factor", "phrase", "figure"),
    [
        (0.5, "fell 50% a year", "50%"),
        (1, "did not change", "0%"),
        (1.2, "rose 20% a year", "−20%"),
        (0.004, "fell 250-fold a year", "99.6%"),
        (1e-9, "fell over 1,000,000-fold a year", ">99.9%"),
    ],
)
def test_no_fall_rounds_to_the_whole_price(factor, phrase, figure):
    assert (yearly_change(math.log(factor)), fall(math.log(factor))) == (phrase, figure)
