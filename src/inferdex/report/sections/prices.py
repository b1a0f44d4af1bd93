"""The price indices, how far they depend on choices, and what moved them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.months import next_month
from inferdex.report.blocks import Block, Figure, Missing, Row, Section
from inferdex.report.charts.axes import linear_axis, log_axis, time_axis
from inferdex.report.charts.labels import label_line_ends
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.rows import estimate_plot, rate_axis, rate_estimate
from inferdex.report.charts.theme import BLUE, GREY, MUTED, ORANGE
from inferdex.report.sections.listings import coverage_map, price_history
from inferdex.report.wording import (
    SCORES_CREDIT,
    fall,
    fall_range,
    listed,
    month,
    period,
    signed,
    some_of,
    source_name,
)
from inferdex.wording import dollars

SERIES = {
    ("token", "matched"): ("Same model", MUTED),
    ("token", "rolling"): ("Same capability", BLUE),
    ("task", "rolling"): ("Per task", ORANGE),
}
CAUSES = {
    "entry": ("New models", BLUE),
    "price change": ("Price changes", ORANGE),
    "exit": ("Withdrawn models", GREY),
}
MAX_VARIANTS = 40


def prices_section(db: DuckDBPyConnection) -> Section:
    specs = records(db, "select source from index_specs where spec = 'headline'")
    source = f"list prices ({listed(source_name(row['source']) for row in specs)})"
    source += f" and {SCORES_CREDIT}"
    indices = [chart(db, source) for chart in (_indices, _sensitivity, _movements)]
    blocks: list[Block] = [figure for figure in indices if figure] or [
        Missing("There is no price index", "two months of prices or more.")
    ]
    intro = (
        "A matched-model index follows each model's own price. A quality-adjusted index also "
        "counts a new model that does the same for less. Capability is theta, one score fitted "
        "to many benchmarks."
    )
    return Section("prices", "Prices", [intro], [*blocks, *price_history(db), *coverage_map(db)])


def _indices(db: DuckDBPyConnection, source: str) -> Figure | None:
    rows = records(
        db,
        "from index_series where spec = 'headline' and estimator in ('matched', 'rolling') "
        "and level > 0 order by unit, estimator, month",
    )
    series = {key: [r for r in rows if (r["unit"], r["estimator"]) == key] for key in SERIES}
    series = {key: points for key, points in series.items() if len(points) > 1}
    if not series:
        return None
    main = ("token", "rolling") if ("token", "rolling") in series else next(iter(series))
    base, last = series[main][-1]["base_month"], series[main][-1]
    # A series with another base month would cross the others at a point that means nothing.
    series = {key: points for key, points in series.items() if points[0]["base_month"] == base}
    rows = [row for points in series.values() for row in points]
    levels = (row[end] for row in rows for end in ("level", "low", "high"))
    plot = Plot(
        time_axis(row["month"] for row in rows), log_axis(levels, f"{month(base)} = 100", ",.6~f")
    )
    plot.add("rule", [{"y": 100}], color=GREY, strokeDash=[3, 3])
    for key, points in series.items():
        _draw_monthly(plot, points, *SERIES[key])
    label_line_ends(
        plot,
        [
            {
                "y": points[-1]["level"],
                "text": SERIES[key][0].replace(" ", "\n"),
                "color": SERIES[key][1],
            }
            for key, points in series.items()
        ],
    )
    cost = f"${last['level']:,.0f}" if last["level"] >= 10 else dollars(last["level"])
    subject = "model" if main[1] == "matched" else "capability"
    return Figure(
        "indices",
        f"The same {subject} that cost $100 in {month(base)} cost {cost} in {month(last['month'])}",
        "Matched-model and quality-adjusted indices of list prices per token.",
        plot,
        rows,
        source,
        "Bands are 95% bootstrap intervals. Lines break at months with no capture of prices.",
    )


def _draw_monthly(plot: Plot, points: Sequence[Row], name: str, color: str) -> None:
    """A line of `level` by `month`, with its band if it has one, that no missing month is on."""
    runs, run = [], 0
    for before, point in zip([None, *points], points, strict=False):
        run += before is not None and next_month(before["month"]) != point["month"]
        runs.append((run, point))
    band = [
        {"x": p["month"], "y": p["low"], "y2": p["high"], "detail": run}
        for run, p in runs
        if p.get("low") and p.get("high")
    ]
    plot.add("area", band, color=color, opacity=0.14)
    line = [{"x": p["month"], "y": p["level"], "detail": run} for run, p in runs]
    plot.add("line", line, color=color, strokeWidth=2)
    dots = [
        {
            "x": p["month"],
            "y": p["level"],
            "tooltip": f"{name}, {month(p['month'])}: {p['level']:.1f}",
        }
        for p in points
    ]
    plot.add("circle", dots, color=color, size=22, opacity=1)


def _sensitivity(db: DuckDBPyConnection, source: str) -> Figure | None:
    rows = records(
        db,
        """
        select spec, 'The headline' as description, rate, low, high, first_month, last_month
        from index_rates
        where spec = 'headline' and unit = 'token' and estimator = 'rolling' and rate is not null
        union all by name
        (from index_sensitivity where rate is not null)
        order by rate, spec
        """,
    )
    headline = next((row for row in rows if row["spec"] == "headline"), None)
    if headline is None or len(rows) < 2:
        return None
    ends = (headline["first_month"], headline["last_month"])
    shown = rows
    if len(rows) > MAX_VARIANTS:
        half = MAX_VARIANTS // 2
        shown = [r for n, r in enumerate(rows) if r is headline or not half <= n < len(rows) - half]
    estimates = [
        rate_estimate(
            (row["description"] or row["spec"])
            + ("" if (row["first_month"], row["last_month"]) == ends else "*"),
            row["rate"],
            row["low"],
            row["high"],
            BLUE if row is headline else GREY,
        )
        for row in shown
    ]
    alike = [row["rate"] for row in rows if (row["first_month"], row["last_month"]) == ends]
    starred = any(estimate.label.endswith("*") for estimate in estimates)
    notes = [
        "Lines are 95% bootstrap intervals.",
        "* Over other months than the headline's, so left out of the title's range." * starred,
        some_of(len(shown), len(rows), "rates", "the most extreme"),
    ]
    return Figure(
        "sensitivity",
        f"Other methods put the yearly fall at {fall_range(min(alike), max(alike))}; "
        f"the headline is {fall(headline['rate'])}",
        f"The price per token of the same capability, {period(*ends)}, "
        f"under {len(rows) - 1} variations.",
        estimate_plot(estimates, rate_axis(estimates), reference=-headline["rate"]),
        rows,
        source,
        " ".join(filter(None, notes)),
    )


def _movements(db: DuckDBPyConnection, source: str) -> Figure | None:
    rows = records(
        db,
        """
        select month, cause, sum(contribution) as contribution, count(*) as n_models,
            first(endpoint order by abs(contribution) desc, endpoint) as largest_mover
        from index_contributions group by all order by month, cause
        """,
    )
    totals = {c: math.fsum(r["contribution"] for r in rows if r["cause"] == c) for c in CAUSES}
    if not any(totals.values()):
        return None
    bars, reach = [], defaultdict[tuple[object, bool], float](float)
    for row in rows:
        label, color = CAUSES[row["cause"]]
        side = (row["month"], row["contribution"] > 0)
        start, reach[side] = reach[side], reach[side] + row["contribution"]
        bars.append(
            {
                "x": row["month"],
                "x2": row["month"] + timedelta(days=24),
                "y": start,
                "y2": reach[side],
                "color": color,
                "tooltip": f"{label}, {month(row['month'])}: {signed(row['contribution'], '+.3f')}"
                f"\nLargest of {row['n_models']}: {row['largest_mover']}",
            }
        )
    plot = Plot(
        time_axis([rows[0]["month"], next_month(rows[-1]["month"])]),
        linear_axis(reach.values(), "Log points; −0.1 is about 10% cheaper", zero=True),
        280,
    )
    plot.add("rect", bars)
    plot.add("rule", [{"y": 0}], color=MUTED)
    largest = max(totals, key=lambda cause: abs(totals[cause]))
    return Figure(
        "movements",
        f"{CAUSES[largest][0]} did most to move the index: {signed(totals[largest], '+.2f')} "
        f"of a net {signed(sum(totals.values()), '+.2f')} log points",
        "What moved the quality-adjusted index in each month.",
        plot,
        records(db, "from index_contributions order by month, contribution, endpoint"),
        source,
        "A month's parts add up to its movement, which has the sampling error of the index. "
        "The CSV names every model.",
        key=dict(CAUSES.values()),
    )
