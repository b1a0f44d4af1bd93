"""Charts with a name and a figure for each row. On a phone, both go above the row's marks."""

from collections.abc import Sequence
from typing import NamedTuple

from inferdex.report.charts.axes import Axis, fall_axis
from inferdex.report.charts.plot import Plot, by_width
from inferdex.report.charts.theme import BLUE, GREY, INK, MUTED
from inferdex.report.wording import fall, fall_range, shortened

STEP, NARROW_STEP = 24, 38
BAR = 13


class Estimate(NamedTuple):
    label: str
    value: float
    text: str
    low: float | None = None
    high: float | None = None
    color: str = BLUE
    tooltip: str = ""


def row_plot(labels: Sequence[str], figures: Sequence[str], x: Axis) -> Plot:
    """An empty plot in which row `n` is at y = n."""
    count = len(labels)
    plot = Plot(x, Axis(count - 0.5, -0.7), STEP * count + 6, NARROW_STEP * count + 8)
    lift = by_width(0, -15)
    # What the longest figure leaves for a name on a phone.
    room = f"width - {8 + 6 * max(map(len, figures))}"
    plot.add(
        "text",
        (
            {"y": y, "text": shortened(label, 56), "tooltip": label}
            for y, label in enumerate(labels)
        ),
        x=0,
        dx=by_width(-10, 0),
        dy=lift,
        align=by_width("'right'", "'left'"),
        limit=by_width(320, room),
    )
    plot.add(
        "text",
        ({"y": y, "text": figure} for y, figure in enumerate(figures)),
        x="width",
        dx=by_width(10, 0),
        dy=lift,
        align=by_width("'left'", "'right'"),
        color=MUTED,
    )
    return plot


def estimate_plot(
    estimates: Sequence[Estimate],
    x: Axis,
    *,
    bars: bool = False,
    dotted: bool = False,
    reference: float | None = None,
) -> Plot:
    """Dots or bars with their ranges. Throughout the report, dotted means a sensitivity range."""
    plot = row_plot([e.label for e in estimates], [e.text for e in estimates], x)
    if reference is not None:
        plot.add("rule", [{"x": reference}], color=GREY, opacity=by_width(1, 0.4))
    marks = [
        {"x": e.value, "y": y, "color": e.color, "tooltip": e.tooltip or f"{e.label}: {e.text}"}
        for y, e in enumerate(estimates)
    ]
    if bars:
        plot.add("rule", (mark | {"x2": 0} for mark in marks), strokeWidth=BAR)
    plot.add(
        "rule",
        (
            {"x": e.low, "x2": e.high, "y": y, "color": INK if bars else e.color}
            for y, e in enumerate(estimates)
            if e.low is not None and e.high is not None
        ),
        strokeWidth=1.5,
        strokeDash=[2, 2] if dotted else [],
    )
    if not bars:
        plot.add("circle", marks, size=64, opacity=1)
    return plot


def rate_estimate(
    label: str, rate: float, low: float | None, high: float | None, color: str = BLUE
) -> Estimate:
    """A rate in log points a year, turned round so that a faster fall lies further right."""
    if low is None or high is None:
        return Estimate(label, -rate, fall(rate), color=color)
    tooltip = f"{label}: {fall(rate)} a year ({fall_range(low, high)}), {rate:+.2f} log points"
    return Estimate(label, -rate, fall(rate), -high, -low, color, tooltip)


def rate_axis(estimates: Sequence[Estimate]) -> Axis:
    return fall_axis(-end for e in estimates for end in (e.value, e.low, e.high) if end is not None)
