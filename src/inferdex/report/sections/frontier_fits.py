"""A frontier as estimated: its fitted surface, the rate across it, and the four grids."""

from bisect import bisect
from datetime import date
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import median

from duckdb import DuckDBPyConnection

from inferdex.months import next_month
from inferdex.report.blocks import Figure, Row
from inferdex.report.charts.axes import Axis, time_axis
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.surface import make_mesh, rotatable_surface, still_surface
from inferdex.report.charts.theme import BLUE, BLUES, GREY, INK, MUTED, ORANGE
from inferdex.report.sections.frontier_view import Frontier
from inferdex.report.wording import fall, fall_range, month, multiple, signed

RATE_BREAKS = [0, 0.2, 0.35, 0.5, 0.65]
RATE_KEY = {
    "Rising": ORANGE,
    **{
        f"{low:.0%} to {high:.0%}": color
        for (low, high), color in zip(pairwise(RATE_BREAKS), BLUES, strict=False)
    },
    f"Over {RATE_BREAKS[-1]:.0%}": BLUES[-1],
}
GRIDS = {
    "accuracy_clipped": "Even, clipped",
    "accuracy_scaled": "Even, scaled",
    "logit_clipped": "Logit, clipped",
    "logit_scaled": "Logit, scaled",
}
MAX_GRID_DATES = 25


def _fitted_costs(db: DuckDBPyConnection, frontier: Frontier, needed: str) -> list[Row]:
    """Where some run had reached the level; beyond that the fit extrapolates."""
    conditions = f"and side = 'cost' and cost_usd is not null and {needed}"
    return frontier.rows(db, "frontier_surfaces", f"{conditions} order by day, level_step")


def _fit_note(rows: list[Row]) -> str:
    form = "Box-Tidwell" if rows[0]["form"] == "box_tidwell" else rows[0]["form"]
    return f"From the {form} fit, which has no interval. Levels not yet reached are blank."


def _quarterly(decline: float) -> str:
    return f"{'rose' if decline < 0 else 'fell'} {abs(decline):.0%} a quarter"


def heat_map(db: DuckDBPyConnection, frontier: Frontier) -> Figure | None:
    rows = _fitted_costs(db, frontier, "quarterly_decline is not null")
    levels = sorted({frontier.level(row["accuracy"]) for row in rows})
    if len(levels) < 2:
        return None
    edges = [levels[0], *((low + high) / 2 for low, high in pairwise(levels)), levels[-1]]
    bands = dict(zip(levels, pairwise(edges), strict=True))
    colors = list(RATE_KEY.values())
    cells = []
    for row in rows:
        low, high = bands[frontier.level(row["accuracy"])]
        cells.append(
            {
                "x": row["day"].replace(day=1),
                "x2": next_month(row["day"]),
                "y": low,
                "y2": high,
                "color": colors[bisect(RATE_BREAKS, row["quarterly_decline"])],
                "tooltip": f"{signed(row['quarterly_decline'], '.0%')} a quarter",
            }
        )
    plot = Plot(time_axis([cells[0]["x"], cells[-1]["x2"]]), frontier.level_axis(edges), 280)
    plot.add("rect", cells, stroke="white", strokeWidth=0.3)
    # Rows rise in level within a day, so each day keeps its highest.
    highest = {row["day"]: row["quarterly_decline"] for row in rows}
    at_top, overall = median(highest.values()), median(row["quarterly_decline"] for row in rows)
    return Figure(
        "rate-map",
        f"The fitted cost {_quarterly(at_top)} at the highest level reached, "
        f"and {_quarterly(overall)} at a typical one",
        f"{frontier.name}: the fall per quarter in the lowest cost of each level.",
        plot,
        rows,
        frontier.source,
        f"The title gives medians. {_fit_note(rows)}",
        key=RATE_KEY,
    )


def cost_surface(db: DuckDBPyConnection, frontier: Frontier) -> Figure | None:
    rows = _fitted_costs(db, frontier, "fitted_cost_usd > 0")
    curves = {
        day: [(frontier.level(row["accuracy"]), row["fitted_cost_usd"]) for row in curve]
        for day, curve in groupby(rows, itemgetter("day"))
    }
    if not (mesh := make_mesh(curves)):
        return None
    (_, low, cheap), (last, high, dear) = mesh[-1][len(mesh[-1]) // 2], mesh[-1][-1]
    ratio = dear / cheap
    size = f"{multiple(ratio)} times" if ratio >= 1 else f"{ratio:.0%} of"
    return Figure(
        "surface",
        f"In {month(last)}, the fitted cost of {frontier.goal(high)} was {size} that of "
        f"{frontier.show(low)}",
        f"{frontier.name}: the lowest cost by date and level. "
        f"Height and shade are {frontier.cost_title.lower()}, on a log scale.",
        still_surface(mesh, frontier.show),
        rows,
        frontier.source,
        _fit_note(rows),
        rotatable=rotatable_surface(mesh, frontier.level_title, frontier.level_format),
    )


def grids(db: DuckDBPyConnection, frontier: Frontier) -> Figure | None:
    rates = frontier.rows(
        db,
        "frontier_sensitivity",
        "and estimator = 'model_free' and variant_kind in ('grid', 'default') and rate is not null "
        "order by variant_kind, variant",
    )
    points = frontier.rows(db, "frontier_grids", "order by grid, day, level_step")
    days = sorted({point["day"] for point in points})
    if not rates or len(days) < 2:
        return None
    shown = set(days[:: 1 + len(days) // MAX_GRID_DATES])
    time = Axis(days[0].toordinal(), days[-1].toordinal())
    levels = [frontier.level(p[column]) for p in points for column in ("accuracy", "best_accuracy")]
    height = frontier.level_axis(levels)
    plot = Plot(Axis(0, 1.9), Axis(-0.08, 1.95), 400, 340)
    by_grid = {row["variant"]: row["rate"] for row in rates}
    for number, (grid, name) in enumerate(GRIDS.items()):

        def place(day: date, accuracy: float, panel: int = number) -> Row:
            return {
                "x": panel % 2 + 0.9 * time.share(day.toordinal()),
                "y": 1 - panel // 2 + 0.76 * height.share(frontier.level(accuracy)),
            }

        nodes = [point for point in points if point["grid"] == grid]
        is_used = any(row["variant_kind"] == "default" and row["variant"] == grid for row in rates)
        dots = [place(node["day"], node["accuracy"]) for node in nodes if node["day"] in shown]
        plot.add("circle", dots, size=6, opacity=1, color=BLUE if is_used else GREY)
        best = {node["day"]: place(node["day"], node["best_accuracy"]) for node in nodes}
        plot.add("line", best.values(), color=INK, strokeWidth=1.2, interpolate="step-after")
        left, bottom = number % 2, 1 - number // 2
        rate = fall(by_grid[grid]) if grid in by_grid else "no rate"
        heading = [{"x": left, "y": bottom + 0.84, "text": f"{name}: {rate}"}]
        plot.add("text", heading, align="left", fontWeight="bold", color=BLUE if is_used else INK)
    for day, offset, align in [(days[0], 0, "left"), (days[-1], 0.9, "right")]:
        dates = [{"x": left + offset, "y": -0.05, "text": f"{day:%b %Y}"} for left in (0, 1)]
        plot.add("text", dates, align=align, color=MUTED)
    marks = [
        {"x": 0, "y": bottom + 0.76 * height.share(y), "text": signed(y, frontier.level_format)}
        for bottom in (0, 1)
        for y in (min(levels), max(levels))
    ]
    plot.add("text", marks, align="right", dx=-8, color=MUTED)
    return Figure(
        "grids",
        f"The choice of grid puts the yearly fall at "
        f"{fall_range(min(by_grid.values()), max(by_grid.values()))}",
        f"{frontier.name}: the dates and levels that the model-free rate is averaged over. Levels "
        "are even in accuracy or in its logit, and clipped at the best score so far (the line) or "
        "scaled to fit under it.",
        plot,
        rates,
        frontier.source,
        "The blue grid is the one used. Only a sample of each grid's points is drawn.",
    )
