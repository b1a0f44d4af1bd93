"""One workload's configurations: their ranks, the spread of their costs, and the Pareto set."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from inferdex.answers.configurations import fetch_rows
from inferdex.report.blocks import Block, Figure, Missing, Row
from inferdex.report.charts.axes import Axis, linear_axis, log_axis
from inferdex.report.charts.labels import label_points
from inferdex.report.charts.plot import Plot, by_width
from inferdex.report.charts.rows import row_plot
from inferdex.report.charts.theme import BLUE, BLUES, GREY, INK, PALE
from inferdex.report.charts.thinning import evenly
from inferdex.report.wording import multiple, some_of
from inferdex.wording import counted, dollars

MAX_ROWS = 20
MAX_POINTS = 200
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True)
class Workload:
    name: str
    unit: str
    source: str
    # Those with a cost, cheapest first.
    configurations: list[Row]

    @classmethod
    def load(cls, db: DuckDBPyConnection, workload: str, unit: str, source: str) -> "Workload":
        rows = fetch_rows(db, "workload_costs", workload=workload, unit=unit)
        costed = [row for row in rows if row["cost_usd"] is not None]
        costed.sort(key=lambda row: (row["cost_usd"], row["configuration"]))
        return cls(workload, unit, source, costed)

    @property
    def label(self) -> str:
        name = self.name + " (example)" * self.configurations[0]["is_example"]
        return name if self.unit == "task" else f"{name}, by request"

    @property
    def ranked(self) -> list[Row]:
        """The configurations whose costs are on the same tasks."""
        return [row for row in self.configurations if row["actual_rank"] is not None]

    @property
    def basis(self) -> str:
        bases = {row["cost_basis"] for row in self.configurations}
        listed = f"at the list prices of {self.configurations[0]['price_date']}"
        basis = "as billed" if bases == {"billed"} else listed
        if bases not in ({"billed"}, {"list"}):
            basis += ", or as billed where tokens are unknown"
        is_low = any(row["is_lower_bound"] for row in self.configurations)
        return f"Costs are {basis}{'; some are lower bounds' * is_low}."


def ranks(db: DuckDBPyConnection, workload: Workload) -> Block:
    rows = [row for row in workload.ranked if row["listed_rank"] is not None]
    rates = fetch_rows(db, "reversal_rates", workload=workload.name, statistic="mean")
    if len(rows) < 2 or not rates or not rates[0]["pairs"]:
        remedy = "requests of two differently priced models, with task ids."
        return Missing("Listed and actual ranks cannot be compared", remedy)
    moved = sorted(rows, key=lambda row: -abs(row["actual_rank"] - row["listed_rank"]))
    shown = sorted(moved[:MAX_ROWS], key=lambda row: row["actual_rank"])
    last = max(row[rank] for row in rows for rank in ("actual_rank", "listed_rank"))
    ticks = sorted({1, *range(0, last + 1, 1 if last <= 10 else 5 * (1 + last // 40))} - {0})
    guide = {"title": "Rank; 1 is the cheapest", "values": ticks, "format": "d"}
    plot = row_plot(
        [row["configuration"] for row in shown],
        [dollars(row["cost_usd"]) for row in shown],
        Axis(1 - last / 25, last * 1.04, guide=guide),
    )
    marks = [
        {
            "x": row["actual_rank"],
            "y": y,
            "tooltip": f"Listed: {dollars(row['listed_usd_per_mtok'])} per million tokens, rank "
            f"{row['listed_rank']}\nActual: {dollars(row['cost_usd'])} a task, rank "
            f"{row['actual_rank']}",
        }
        for y, row in enumerate(shown)
    ]
    pairs = list(zip(marks, shown, strict=True))
    plot.add("rule", (m | {"x2": r["listed_rank"]} for m, r in pairs), color=PALE, strokeWidth=3)
    plot.add(
        "circle", (m | {"x": r["listed_rank"]} for m, r in pairs), color=GREY, size=150, opacity=1
    )
    plot.add("circle", marks, color=BLUE, size=60, opacity=1)
    [rate] = rates
    compared = counted(rate["pairs"], "pair")
    title = f"In {compared} of models, the one listed cheaper never cost more"
    if rate["reversed_pairs"]:
        title = f"The model listed cheaper cost more in {rate['reversed_pairs']:,} of {compared}"
    sure = f"{rate['sure_reversed_pairs'] or 0:,} of the reversals are beyond sampling noise."
    return Figure(
        "ranks",
        title,
        f"{workload.label}: rank by list price and by mean cost per task, which is on the right, "
        f"over {counted(rows[0]['units'], 'common task')}.",
        plot,
        rows,
        workload.source,
        f"{sure if rate['reversed_pairs'] else ''} {workload.basis} "
        + some_of(len(shown), len(rows), "configurations", "those whose rank moves most"),
        key={"By list price (input plus output)": GREY, "By actual cost": BLUE},
    )


def distributions(db: DuckDBPyConnection, workload: Workload) -> Block:
    rows = fetch_rows(db, "cost_quantiles", workload=workload.name)
    costs = {(r["configuration"], round(float(r["quantile"]), 2)): r["cost_usd"] for r in rows}
    boxes = [
        {"configuration": name} | {f"p{100 * q:.0f}_usd": costs[name, q] for q in QUANTILES}
        for row in workload.ranked or workload.configurations
        if costs.get((name := row["configuration"], 0.5)) and row["units"] > 1
    ]
    if not boxes:
        return Missing("Costs have no spread to show", "more requests of paid models.")
    boxes.sort(key=lambda box: box["p50_usd"])
    shown = evenly(boxes, MAX_ROWS)
    axis = log_axis(
        (box[end] for box in shown for end in ("p5_usd", "p25_usd", "p50_usd", "p95_usd")),
        f"Dollars per {workload.unit}",
    )
    plot = row_plot(
        [box["configuration"] for box in shown], [dollars(box["p50_usd"]) for box in shown], axis
    )
    for low, high, width in [("p5_usd", "p95_usd", 2), ("p25_usd", "p75_usd", 11)]:
        spans = [
            {
                "x": box[low] or axis.low,
                "x2": box[high],
                "y": y,
                "tooltip": f"{dollars(box[low])} to {dollars(box[high])}",
            }
            for y, box in enumerate(shown)
        ]
        plot.add("rule", spans, color=BLUES[2], strokeWidth=width)
    medians = [{"x": box["p50_usd"], "y": y} for y, box in enumerate(shown)]
    plot.add("circle", medians, color=INK, size=by_width(36, 28), opacity=1)
    tail = max(box["p95_usd"] / box["p50_usd"] for box in shown)
    return Figure(
        "cost-spread",
        f"A costly {workload.unit} costs up to {multiple(tail)} times the same model's median",
        f"{workload.label}: the median cost per {workload.unit} (dot and figure), the middle half "
        "(bar) and the middle 90% (line).",
        plot,
        boxes,
        workload.source,
        f"Costly is the 95th percentile. {workload.basis} "
        + "The models may have done different work. " * (not workload.ranked)
        + some_of(len(shown), len(boxes), "configurations", "evenly spaced by cost"),
    )


def pareto_set(workload: Workload) -> Block:
    rows = [row for row in workload.ranked if row["is_pareto"] is not None and row["cost_usd"] > 0]
    best = [row for row in rows if row["is_pareto"]]
    if len(rows) < 2 or not best:
        remedy = "requests of two paid models, with task ids and scores."
        return Missing("Cost cannot be set against accuracy", remedy)
    shown = sorted(rows, key=lambda row: not row["is_pareto"])[:MAX_POINTS]
    ends = ("", "_low", "_high")
    plot = Plot(
        log_axis(
            (row[f"cost_usd{end}"] for row in shown for end in ends), "Dollars per task", room=0.15
        ),
        linear_axis((row[f"accuracy{end}"] for row in shown for end in ends), "Accuracy", ".1~%"),
    )

    def point(row: Row) -> Row:
        return {"x": row["cost_usd"], "y": row["accuracy"]}

    for channel, column in [("x", "cost_usd"), ("y", "accuracy")]:
        ranges = [
            point(row) | {channel: row[f"{column}_low"], f"{channel}2": row[f"{column}_high"]}
            for row in best
            if row[f"{column}_high"] and (channel == "y" or row["cost_usd_low"])
        ]
        plot.add("rule", ranges, color=BLUE, opacity=0.45)
    plot.add("line", map(point, best), color=BLUE, strokeWidth=1.2, interpolate="step-after")
    dots = [
        point(row)
        | {
            "color": BLUE if row["is_pareto"] else GREY,
            "tooltip": f"{row['configuration']}\n{row['accuracy']:.1%} for "
            + dollars(row["cost_usd"]),
        }
        for row in reversed(shown)
    ]
    plot.add("circle", dots, size=50, opacity=1)
    named = [*reversed(best), *(shown[len(best) :] if len(rows) <= 8 else [])]
    labels = [point(row) | {"text": row["configuration"]} for row in named]
    label_points(plot, labels[:MAX_POINTS], avoid=dots)
    unbeaten = "another" if len(best) == len(rows) else f"these {len(best)} of {len(rows)}"
    if len(best) == 1:
        unbeaten = best[0]["configuration"]
    return Figure(
        "pareto",
        f"No model is both cheaper and more accurate than {unbeaten}",
        f"{workload.label}: means over {counted(rows[0]['units'], 'common task')}.",
        plot,
        rows,
        workload.source,
        f"Thin lines are 95% intervals. {workload.basis} "
        + some_of(len(shown), len(rows), "configurations", "the unbeaten and the cheapest"),
        key={"The Pareto set": BLUE} | ({"Beaten": GREY} if len(rows) > len(best) else {}),
    )
