"""A surface of cost over time and level: a still view for paper, and Plotly's for turning."""

import math
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from inferdex.report.charts.axes import Axis, log_axis, log_ticks, number
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.theme import BLUES, FONT, GREY, INK, MUTED, PALE
from inferdex.report.charts.thinning import evenly
from inferdex.wording import dollars

MESH_DATES, MESH_LEVELS = 14, 16


class Node(NamedTuple):
    day: date
    level: float
    cost: float


Mesh = Sequence[Sequence[Node]]


def make_mesh(curves: Mapping[date, Sequence[tuple[float, float]]]) -> Mesh:
    """From each day's (level, cost) in rising order of level. Empty if they span no area.

    Every day gets the same number of nodes up to its own best level, so the edge is not jagged.
    """
    days = evenly([day for day, curve in curves.items() if len(curve) > 1], MESH_DATES)
    if len(days) < 2:
        return []
    return [
        [_along(day, curves[day], n / MESH_LEVELS) for n in range(MESH_LEVELS + 1)] for day in days
    ]


def _along(day: date, curve: Sequence[tuple[float, float]], share: float) -> Node:
    level = curve[0][0] + share * (curve[-1][0] - curve[0][0])
    above = bisect_left(curve, (level,), 1, len(curve) - 1)
    (low, cheap), (high, dear) = curve[above - 1 : above + 1]
    return Node(day, level, cheap * (dear / cheap) ** ((level - low) / (high - low)))


def _project(time: float, level: float, cost: float) -> dict[str, float]:
    """From the unit cube to the page, seen from the latest date and the lowest level."""
    return {"x": 0.55 * time + 0.45 * level, "y": 0.2 * (1 - time + level) + 0.6 * cost}


def _cost_ticks(mesh: Mesh) -> tuple[Axis, dict[float, str]]:
    axis = log_axis((node.cost for row in mesh for node in row), "")
    ticks = log_ticks(axis.low, axis.high)
    return axis, {
        t: f"${t:,.{max(2, -math.floor(math.log10(t)))}f}".removesuffix(".00") for t in ticks
    }


def still_surface(mesh: Mesh, show_level: Callable[[float], str]) -> Plot:
    days = [row[0].day for row in mesh]
    time = Axis(number(days[0]), number(days[-1]))
    level = Axis(min(row[0].level for row in mesh), max(row[-1].level for row in mesh))
    cost, ticks = _cost_ticks(mesh)
    plot = Plot(Axis(0, 1), Axis(-0.06, 1), 400, 320)
    _draw_frame(plot, {cost.share(tick): text for tick, text in ticks.items()})
    # Far tiles come first, so that near ones hide them.
    tiles = [
        (early[n], late[n], late[n + 1], early[n + 1])
        for early, late in pairwise(mesh)
        for n in reversed(range(MESH_LEVELS))
    ]
    corners = []
    for index, tile in enumerate(tiles):
        height = sum(cost.share(node.cost) for node in tile) / len(tile)
        shade = {"detail": index, "fill": BLUES[int(height * len(BLUES))]}
        corners += [
            _project(time.share(node.day), level.share(node.level), cost.share(node.cost)) | shade
            for node in tile
        ]
    plot.add(
        "line", corners, interpolate="linear-closed", order=False, stroke="white", strokeWidth=0.5
    )
    dates = [_project(time.share(day), 0, 0) | {"text": f"{day:%b %Y}"} for day in evenly(days, 3)]
    plot.add("text", dates, align="right", dx=-4, dy=14, color=MUTED)
    levels = [
        _project(1, share, 0) | {"text": show_level(level.low + share * (level.high - level.low))}
        for share in (0, 0.5, 1)
    ]
    plot.add("text", levels, align="left", dx=6, dy=12, color=MUTED)
    return plot


def _draw_frame(plot: Plot, ticks: Mapping[float, str]) -> None:
    walls = [
        _project(time, level, height) | {"detail": text}
        for height, text in ticks.items()
        for time, level in [(0, 0), (0, 1), (1, 1)]
    ]
    plot.add("line", walls, order=False, color=PALE, strokeWidth=1)
    floor = [_project(time, level, 0) for time, level in [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]]
    plot.add("line", [_project(0, 0, 1), *floor], order=False, color=GREY, strokeWidth=1)
    prices = [_project(0, 0, height) | {"text": text} for height, text in ticks.items()]
    plot.add("text", prices, align="right", dx=-6, color=MUTED)


def rotatable_surface(mesh: Mesh, level_title: str, level_format: str) -> dict[str, Any]:
    _, ticks = _cost_ticks(mesh)
    surface = {
        "type": "surface",
        "x": [[str(node.day) for node in row] for row in mesh],
        "y": [[round(node.level, 3) for node in row] for row in mesh],
        "z": [[round(math.log10(node.cost), 3) for node in row] for row in mesh],
        "text": [[dollars(node.cost) for node in row] for row in mesh],
        "hoverinfo": "x+y+text",
        "colorscale": [[step / (len(BLUES) - 1), color] for step, color in enumerate(BLUES)],
        "showscale": False,
    }
    scene = {
        "xaxis": {"title": {"text": ""}, "type": "date", "nticks": 5},
        "yaxis": {"title": {"text": level_title}, "tickformat": level_format, "nticks": 5},
        "zaxis": {
            "title": {"text": ""},
            "tickvals": [math.log10(tick) for tick in ticks],
            "ticktext": list(ticks.values()),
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
