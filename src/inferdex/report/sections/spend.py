"""Where the money went, by model and over time."""

from datetime import timedelta

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.months import next_month
from inferdex.report.blocks import Block, Figure, Missing
from inferdex.report.charts.axes import DOLLARS, linear_axis, time_axis
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.rows import Estimate, estimate_plot
from inferdex.report.charts.theme import BLUE, GREY
from inferdex.report.wording import month
from inferdex.wording import counted, dollars

MAX_MODELS = 10
MAX_DAYS = 92
SUMS = "sum(cost_usd) as cost_usd, sum(requests) as requests, sum(unpriced_requests) as unpriced"


def spend_blocks(db: DuckDBPyConnection, source: str, *, is_own: bool) -> list[Block]:
    rows = records(
        db,
        f"select model, {SUMS} from daily_spend group by all order by cost_usd desc nulls last, 1",
    )
    paid = [row for row in rows if row["cost_usd"]]
    if not paid:
        remedy = "prices for the models that the Data section lists as unpriced."
        return [Missing("No request has a known cost above zero", remedy)]
    total = sum(row["cost_usd"] for row in paid)
    unpriced = sum(row["unpriced"] for row in rows)
    priced = sum(row["requests"] for row in rows) - unpriced
    [(lower_bounds,)] = db.execute("select sum(lower_bound_requests) from daily_spend").fetchall()
    note = "Costs are as billed where that is known, and otherwise at list prices."
    if unpriced:
        note += f" Left out for want of a price: {counted(unpriced, 'request')}."
    if lower_bounds:
        note += f" The cost of {counted(lower_bounds, 'request')} is a lower bound."
    bars = [(row["model"], row["cost_usd"], BLUE) for row in paid[:MAX_MODELS]]
    if rest := paid[MAX_MODELS:]:
        bars.append((counted(len(rest), "other"), sum(row["cost_usd"] for row in rest), GREY))
    estimates = [Estimate(name, float(usd), dollars(usd), color=color) for name, usd, color in bars]
    axis = linear_axis((e.value for e in estimates), "Dollars", DOLLARS, zero=True)
    by_model = Figure(
        "spend",
        f"{'Your' if is_own else 'The example'} requests cost {dollars(total)}, "
        f"{paid[0]['cost_usd'] / total:.0%} of it on {paid[0]['model']}",
        f"Spend by model, on the {counted(priced, 'request')} with a known cost.",
        estimate_plot(estimates, axis, bars=True),
        rows,
        source,
        note,
    )
    return [by_model, *_over_time(db, source, note)]


def _over_time(db: DuckDBPyConnection, source: str, note: str) -> list[Figure]:
    dated = "from daily_spend where day is not null and cost_usd > 0"
    [(first, last)] = db.execute(f"select min(day), max(day) {dated}").fetchall()
    if first == last:
        return []
    grain = "day" if (last - first).days <= MAX_DAYS else "month"
    rows = records(
        db,
        f"select date_trunc('{grain}', day)::date as {grain}, {SUMS} from daily_spend "
        "where day is not null group by all having sum(cost_usd) is not null order by 1",
    )
    bars = [
        {
            "x": row[grain],
            "x2": next_month(row[grain]) if grain == "month" else row[grain] + timedelta(days=1),
            "y": row["cost_usd"],
            "y2": 0,
            "tooltip": f"{row[grain]}: {dollars(row['cost_usd'])}",
        }
        for row in rows
    ]
    y = linear_axis((bar["y"] for bar in bars), f"Dollars a {grain}", DOLLARS, zero=True)
    plot = Plot(time_axis([bars[0]["x"], bars[-1]["x2"]]), y, 220)
    plot.add("rect", bars, color=BLUE, stroke="white", strokeWidth=0.5)
    peak = max(rows, key=lambda row: row["cost_usd"])
    when = f"in {month(peak[grain])}" if grain == "month" else f"on {peak[grain]}"
    figure = Figure(
        "spend-over-time",
        f"Spend was highest {when}, at {dollars(peak['cost_usd'])}",
        f"Spend by {grain} in UTC. Requests with no time are left out.",
        plot,
        rows,
        source,
        note,
    )
    return [figure]
