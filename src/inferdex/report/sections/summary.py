"""The answer: the bridge from `headline`, as a chart and three sentences."""

from collections.abc import Sequence
from dataclasses import replace

from duckdb import DuckDBPyConnection

from inferdex.answers.build_summary import describe_vintage
from inferdex.database import records
from inferdex.report.blocks import Block, Figure, Missing, Row, Section, Table
from inferdex.report.charts.axes import Axis, fall_axis
from inferdex.report.charts.plot import Plot, by_width
from inferdex.report.charts.theme import BLUE, GREY, INK, MUTED, SKY
from inferdex.report.wording import (
    SCORES_CREDIT,
    SENSITIVITY_NOTE,
    fall,
    fall_range,
    listed,
    period,
    sentence,
    source_name,
    yearly_change,
)

STEPS = {
    "matched model": "The same model",
    "quality adjusted": "The same capability",
    "current models": "…among current models",
    "cheapest at each capability": "Always the cheapest model",
    "cheapest per task": "…paying per task",
}
HEADLINE_STEP = "quality adjusted"


def dateline(db: DuckDBPyConnection) -> str:
    [span] = records(db, "select min(month) as first, max(month) as last from price_panel")
    prices = [f"List prices from {period(span['first'], span['last'])}."] if span["first"] else []
    return " ".join([*prices, "Dollars are US dollars of the day.", *describe_vintage(db)])


def summary_section(db: DuckDBPyConnection) -> Section:
    rows = records(db, "from headline order by step nulls last, measure, unit")
    steps = [row for row in rows if row["step"]]
    others = [row for row in rows if not row["step"] and row["measure"] != "wedge"]
    known = {row["measure"]: row for row in steps if row["rate"] is not None}
    blocks: list[Block] = [_bridge(steps, known) if known else _no_bridge(steps)]
    if any(row["rate"] is not None for row in others):
        blocks.append(_other_measures(others))
    return Section("summary", "Summary", [" ".join(_sentences(known))] if known else [], blocks)


def _no_bridge(steps: Sequence[Row]) -> Missing:
    why = f" ({steps[0]['reason']})" if steps and steps[0]["reason"] else ""
    return Missing(
        f"There is no headline{why}",
        "several months of prices, and scores for the same models.",
    )


def _is_interval(row: Row) -> bool:
    return str(row["range_kind"]).startswith("95%")


def _finding(row: Row) -> str:
    change = yearly_change(row["rate"])
    if row["low"] is None or not _is_interval(row):
        return change
    if row["low"] <= 0 <= row["high"]:
        return f"{change}, which is within noise of no change" if row["rate"] else change
    return f"{change} (95% interval: {fall_range(row['low'], row['high'], rises=row['rate'] > 0)})"


def _sentences(known: dict[str, Row]) -> list[str]:
    first = next(iter(known.values()))
    sentences = []
    if row := known.get("matched model"):
        sentences.append(f"the list price of the same model {_finding(row)}.")
    if row := known.get(HEADLINE_STEP):
        sentences.append(f"counting new models, the price of the same capability {_finding(row)}.")
    buyer = [
        f"the cost per {known[measure]['unit']} {yearly_change(known[measure]['rate'])}"
        for measure in ("cheapest at each capability", "cheapest per task")
        if measure in known
    ]
    if buyer:
        sentences.append(f"for a buyer who always takes the cheapest, {listed(buyer)}.")
    if sentences:
        sentences[0] = f"from {period(first['first_month'], first['last_month'])}, {sentences[0]}"
    return [sentence(text) for text in sentences]


def _bridge_title(known: dict[str, Row]) -> str:
    subjects = {HEADLINE_STEP: "the same capability", "matched model": "the same model"}
    parts = [
        f"{subject} {yearly_change(known[measure]['rate'])}"
        for measure, subject in subjects.items()
        if measure in known
    ]
    if len(parts) == 2 and all(" fell " in part and "%" in part for part in parts):
        same_model = fall(known["matched model"]["rate"])
        return f"The price of {parts[0]}, and of the same model {same_model}"
    if parts:
        return "The price of " + "; that of ".join(parts)
    return f"The cheapest price {yearly_change(next(iter(known.values()))['rate'])}"


def _bridge(steps: Sequence[Row], known: dict[str, Row]) -> Figure:
    first = next(iter(known.values()))
    prices = listed(source_name(row["source"]) for row in known.values() if row["unit"] == "token")
    runs = [f"runs: {source_name(r['source'])}" for r in known.values() if r["unit"] == "task"]
    return Figure(
        "bridge",
        _bridge_title(known),
        f"Prices per token unless stated, {period(first['first_month'], first['last_month'])}. "
        "Every step covers the same months.",
        _bridge_plot(steps),
        steps,
        "; ".join([f"list prices ({prices}) and {SCORES_CREDIT}", *runs]),
        f"Solid lines are 95% bootstrap intervals. {SENSITIVITY_NOTE}",
    )


def _bridge_plot(steps: Sequence[Row]) -> Plot:
    """Each step's name is above its bar, where it fits on any screen."""
    x = fall_axis(row[end] for row in steps for end in ("rate", "low", "high"))
    x = replace(x, guide={**(x.guide or {}), "grid": False, "ticks": True, "domain": True})
    plot = Plot(x, Axis(len(steps) - 0.6, -0.6), 62 * len(steps))
    known = [(y, row) for y, row in enumerate(steps) if row["rate"] is not None]
    bars = [
        {
            "x": -row["rate"],
            "x2": 0,
            "y": y,
            "color": {"matched model": GREY, HEADLINE_STEP: BLUE}.get(row["measure"], SKY),
            "tooltip": f"{row['question']} {row['rate']:+.2f} log points a year",
        }
        for y, row in known
    ]
    plot.add("rule", bars, strokeWidth=20)
    for y, row in known:
        if row["low"] is not None:
            line = [{"x": -row["high"], "x2": -row["low"], "y": y}]
            dashes = [] if _is_interval(row) else [2, 2]
            plot.add("rule", line, color=INK, strokeWidth=1.5, strokeDash=dashes)

    names = [
        {"y": y, "text": f"{row['step']}. {STEPS.get(row['measure'], sentence(row['measure']))}"}
        for y, row in enumerate(steps)
    ]
    size = by_width(14, 12)
    plot.add("text", names, x=0, dy=-21, align="left", fontSize=size, fontWeight="bold")
    rates = [{"y": y, "text": sentence(yearly_change(row["rate"]))} for y, row in known]
    figure = {"x": "width", "align": by_width("'left'", "'right'"), "dx": by_width(16, 0)}
    plot.add("text", rates, dy=by_width(-7, -21), fontSize=size, fontWeight="bold", **figure)
    ranges = [
        {"y": y, "text": fall_range(row["low"], row["high"], rises=row["rate"] > 0)}
        for y, row in known
    ]
    plot.add("text", ranges, when="!narrow", dy=9, color=MUTED, **figure)
    for y, row in enumerate(steps):
        if row["rate"] is None:
            reason = sentence(str(row["reason"]))
            style = {
                "align": "left",
                "color": MUTED,
                "fontStyle": "italic",
                "lineBreak": by_width("''", "':'"),
            }
            plot.add(
                "text", [{"y": y, "text": reason}], x=0, dy=-3, limit={"expr": "width"}, **style
            )
    return plot


def _other_measures(rows: Sequence[Row]) -> Table:
    cells = [
        {
            "Measure": f"{_measure_name(row)}, per {row['unit']}",
            "Fall a year": fall(row["rate"]),
            "Range": fall_range(row["low"], row["high"]),
            "Kind of range": "" if row["low"] is None else row["range_kind"],
            "Period": f"{row['first_month']:%b %Y} to {row['last_month']:%b %Y}",
        }
        for row in rows
        if row["rate"] is not None
    ]
    return Table(
        "other-measures",
        "Other measures, each over its own period",
        "Their periods differ, so they do not compare directly with the steps above.",
        cells,
        rows,
        numeric=["Fall a year", "Range"],
    )


def _measure_name(row: Row) -> str:
    if row["measure"].startswith("frontier"):
        return f"Cheapest way to a score ({source_name(row['source'])})"
    return STEPS[HEADLINE_STEP] if row["measure"].startswith(HEADLINE_STEP) else str(row["measure"])
