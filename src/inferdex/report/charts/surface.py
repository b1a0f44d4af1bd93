"""A surface of cost over time and level: a fixed view for paper, and Plotly's for turning."""

import math
from collections.abc import Callable, Mapping
from datetime import date
from itertools import pairwise
from typing import Any

from inferdex.answers.configurations import dollars
from inferdex.report.charts.axes import Axis, log_axis
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.theme import BLUES, FONT, GREY, INK, MUTED, PALE

Costs = Mapping[tuple[date, float], float]


def _project(time: float, level: float, cost: float) -> dict[str, float]:
    """From the unit cube to the page, seen from the latest date and the lowest level."""
    return {"x": 0.55 * time + 0.45 * level, "y": 0.2 * (1 - time + level) + 0.6 * cost}


def still_surface(costs: Costs, show_level: Callable[[float], str]) -> Plot | None:
    """None if no four neighbouring points have a cost."""
    days, levels = _sides(costs)
    tiles = [
        [(early, low), (late, low), (late, high), (early, high)]
        for early, late in pairwise(days)
        for high, low in pairwise(reversed(levels))
    ]
    # Far tiles come first, so that near ones hide them.
    tiles = [tile for tile in tiles if all(corner in costs for corner in tile)]
    if not tiles:
        return None
    time = Axis(days[0].toordinal(), days[-1].toordinal())
    level, cost = Axis(levels[0], levels[-1]), log_axis(costs.values(), "")
    plot = Plot(Axis(0, 1), Axis(-0.06, 1), 400, 320)
    _draw_frame(plot, cost)
    marks = []
    for number, tile in enumerate(tiles):
        height = sum(cost.share(costs[corner]) for corner in tile) / len(tile)
        shade = {"detail": number, "fill": BLUES[int(height * len(BLUES))]}
        marks += [
            _project(time.share(day.toordinal()), level.share(y), cost.share(costs[day, y])) | shade
            for day, y in tile
        ]
    outline = {"stroke": "white", "strokeWidth": 0.4}
    plot.add("line", marks, interpolate="linear-closed", order=False, **outline)

    shown = [days[0], days[len(days) // 2], days[-1]]
    dates = [_project(time.share(d.toordinal()), 0, 0) | {"text": f"{d:%b %Y}"} for d in shown]
    plot.add("text", dates, align="right", dx=-4, dy=14, color=MUTED)
    heights = [
        _project(1, level.share(y), 0) | {"text": show_level(y)}
        for y in (levels[0], levels[len(levels) // 2], levels[-1])
    ]
    plot.add("text", heights, align="left", dx=6, dy=12, color=MUTED)
    return plot


def _draw_frame(plot: Plot, cost: Axis) -> None:
    ticks = (cost.guide or {})["values"]
    walls = [
        _project(time, level, cost.share(tick)) | {"detail": tick}
        for tick in ticks
        for time, level in [(0, 0), (0, 1), (1, 1)]
    ]
    plot.add("line", walls, order=False, color=PALE, strokeWidth=1)
    floor = [_project(time, level, 0) for time, level in [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]]
    plot.add("line", [_project(0, 0, 1), *floor], order=False, color=GREY, strokeWidth=1)
    prices = [_project(0, 0, cost.share(tick)) | {"text": dollars(tick)} for tick in ticks]
    plot.add("text", prices, align="right", dx=-6, color=MUTED)


def rotatable_surface(costs: Costs, level_title: str, level_format: str) -> dict[str, Any]:
    days, levels = _sides(costs)
    grid = [[costs.get((day, level)) for day in days] for level in levels]
    ticks = (log_axis(costs.values(), "").guide or {})["values"]
    surface = {
        "type": "surface",
        "x": [str(day) for day in days],
        "y": levels,
        "z": [[cost and round(math.log10(cost), 3) for cost in row] for row in grid],
        "text": [[cost and dollars(cost) for cost in row] for row in grid],
        "hovertemplate": "%{x|%b %Y}, %{y}: %{text}<extra></extra>",
        "colorscale": [[step / (len(BLUES) - 1), color] for step, color in enumerate(BLUES)],
        "showscale": False,
    }
    scene = {
        "xaxis": {"title": {"text": ""}, "type": "date", "nticks": 5},
        "yaxis": {"title": {"text": level_title}, "tickformat": level_format, "nticks": 5},
        "zaxis": {
            "title": {"text": ""},
            "tickvals": [math.log10(tick) for tick in ticks],
            "ticktext": [dollars(tick) for tick in ticks],
        },
        "aspectmode": "cube",
        "camera": {"eye": {"x": 1.5, "y": -1.6, "z": 0.6}, "center": {"z": -0.15}},
    }
    layout = {
        "scene": scene,
        "height": 420,
        "margin": dict.fromkeys("lrtb", 0),
        "font": {"family": FONT, "color": INK},
    }
    return {"data": [surface], "layout": layout}


def _sides(costs: Costs) -> tuple[list[date], list[float]]:
    return sorted({day for day, _ in costs}), sorted({level for _, level in costs})
