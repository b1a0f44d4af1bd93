"""A frontier as observed: its staircases and its records."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from duckdb import DuckDBPyConnection

from inferdex.report.blocks import Figure, Row
from inferdex.report.charts.axes import log_axis, time_axis
from inferdex.report.charts.labels import UPPER_RIGHT_FIRST, label_line_ends, label_points
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.theme import LINE_BLUES
from inferdex.report.charts.thinning import evenly
from inferdex.report.sections.frontier_view import Frontier
from inferdex.report.wording import UNITS, month, multiple
from inferdex.wording import dollars

SCORE_NOTE = "Scores are taken as exact, so a lucky one can set a record."


def _run_name(row: Row) -> str:
    budget = row["budget_tokens"] and f"{row['budget_tokens']:,} tokens"
    return ", ".join(filter(None, [row["model"], row["effort"], budget]))


def _first_of_each_model(rows: Sequence[Row]) -> list[Row]:
    firsts: dict[str, Row] = {}
    for row in rows:
        firsts.setdefault(row["model"], row)
    return list(firsts.values())


def staircases(db: DuckDBPyConnection, frontier: Frontier) -> Figure | None:
    rows = frontier.rows(db, "frontier_staircases", "order by day, cost_usd, accuracy")
    if not rows:
        return None
    *earlier, last = sorted({row["day"] for row in rows})
    days = evenly([*(day for day in earlier if (last - day).days > 90), last], len(LINE_BLUES))
    stairs = {day: [row for row in rows if row["day"] == day] for day in days}
    fits = frontier.rows(db, "frontier_surfaces", "and side = 'accuracy' order by day, cost_usd")

    def corner(row: Row) -> Row:
        return {"x": row["cost_usd"], "y": frontier.level(row["accuracy"])}

    corners = [corner(row) for steps in stairs.values() for row in steps]
    x = log_axis((point["x"] for point in corners), frontier.cost_title, room=0.15)
    plot = Plot(x, frontier.level_axis(point["y"] for point in corners), 380)
    ends = []
    for (day, steps), color in zip(stairs.items(), LINE_BLUES[-len(days) :], strict=True):
        curve = [
            {"x": fit["cost_usd"], "y": frontier.level(fit["fitted_accuracy"])}
            for fit in fits
            if fit["day"] == day and None not in (fit["accuracy"], fit["fitted_accuracy"])
        ]
        plot.add("line", curve, color=color, strokeWidth=1, strokeDash=[4, 3], clip=True)
        end = corner(steps[-1]) | {"x": x.high}
        plot.add("line", [*map(corner, steps), end], color=color, interpolate="step-after")
        dots = [
            corner(row)
            | {
                "tooltip": f"{_run_name(row)}\n{frontier.show(corner(row)['y'])} for "
                f"{dollars(row['cost_usd'])}"
            }
            for row in steps
        ]
        plot.add("circle", dots, color=color, size=30, opacity=1)
        ends.append({"y": end["y"], "text": f"{day:%b %Y}", "color": color})
    label_line_ends(plot, ends)
    newest = stairs[days[-1]]
    named = [corner(row) | {"text": row["model"]} for row in _first_of_each_model(newest[::-1])]
    label_points(plot, named, sides=[(-1, -1)], avoid=corners)

    best = stairs[days[0]][-1]
    goal = frontier.goal(corner(best)["y"])
    title = f"The best of {month(days[0])}, {goal}, cost {dollars(best['cost_usd'])}"
    title += f" {UNITS[frontier.unit]}"
    match = next((row for row in newest if row["accuracy"] >= best["accuracy"]), None)
    if match and len(days) > 1:
        title += f"; by {month(days[-1])} it cost {dollars(match['cost_usd'])}"
    return Figure(
        "staircases",
        title,
        f"{frontier.name}: the best result within each cost. Dashed curves are the smooth fit.",
        plot,
        rows,
        frontier.source,
        SCORE_NOTE,
    )


def record_timelines(db: DuckDBPyConnection, frontier: Frontier) -> Figure | None:
    rows = frontier.rows(db, "frontier_records", "order by level, valid_from")
    by_level = [list(group) for _, group in groupby(rows, itemgetter("level"))]
    # Levels that one run opened share their early history, so the highest speaks for them.
    distinct = {held[0]["run_id"]: held for held in by_level if len(held) > 1}
    if not distinct:
        return None
    timelines = evenly(list(distinct.values()), 3)

    def point(row: Row) -> Row:
        return {"x": row["valid_from"], "y": row["cost_usd"]}

    def level(held: Sequence[Row]) -> float:
        stored: float = held[0]["level"]
        return stored if frontier.is_theta else frontier.level(stored)

    points = [point(row) for held in timelines for row in held]
    plot = Plot(
        time_axis([frontier.last_date, *(p["x"] for p in points)]),
        log_axis((p["y"] for p in points), frontier.cost_title),
    )
    ends = []
    for held, color in zip(
        timelines, [LINE_BLUES[n] for n in (0, 2, 3)][-len(timelines) :], strict=True
    ):
        end = point(held[-1]) | {"x": frontier.last_date}
        plot.add("line", [*map(point, held), end], color=color, interpolate="step-after")
        dots = [
            point(row)
            | {"tooltip": f"{_run_name(row)}\n{row['valid_from']}: {dollars(row['cost_usd'])}"}
            for row in held
        ]
        plot.add("circle", dots, color=color, size=36, opacity=1)
        ends.append({"y": end["y"], "text": frontier.show(level(held)), "color": color})
    label_line_ends(plot, ends)
    named = [point(held[n]) | {"text": held[n]["model"]} for n in (0, -1) for held in timelines]
    label_points(plot, named, UPPER_RIGHT_FIRST, avoid=points)

    held = max(timelines, key=lambda held: held[-1]["times_cheaper_than_first"])
    return Figure(
        "records",
        f"Reaching {frontier.goal(level(held))} became "
        f"{multiple(held[-1]['times_cheaper_than_first'])} times cheaper after its first record, "
        f"in {month(held[0]['valid_from'])}",
        f"{frontier.name}: the lowest cost so far of reaching each level. Each dot is a record.",
        plot,
        rows,
        frontier.source,
        f"The title's level fell furthest of those drawn; the CSV has every level. {SCORE_NOTE}",
    )
