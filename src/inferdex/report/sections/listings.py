"""The list prices behind the indices: each endpoint's history, and where prices are known."""

from datetime import timedelta

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.months import next_month
from inferdex.report.blocks import Block, Figure, Missing
from inferdex.report.charts.axes import DOLLARS, Axis, number_format, time_axis
from inferdex.report.charts.plot import Plot, by_width
from inferdex.report.charts.rows import row_plot
from inferdex.report.charts.theme import BLUE, BLUES, ORANGE, PALE
from inferdex.report.wording import listed, some_of, source_name

MAX_HISTORIES = 10_000
MAX_PROVIDERS = 16
COVERAGE_KEY = {
    "No capture": PALE,
    "Under 50% priced": BLUES[1],
    "50% to 90%": BLUES[2],
    "90% or more": BLUES[3],
}

# Unbroken runs of months at one price. Endpoints are in the order in which a search offers them.
PRICE_RUNS = f"""
with months as (
    select *, date_diff('month', date '2000-01-01', month) - row_number() over (
        partition by source, endpoint, input_usd_per_mtok, output_usd_per_mtok order by month
    ) as run, count(distinct endpoint) over (partition by model_key) as n_sellers
    from price_panel
),
endpoints as (
    select source, endpoint, count(distinct (input_usd_per_mtok, output_usd_per_mtok)) as n_prices,
        row_number() over (
            order by bool_or(is_makers_price) desc nulls last, n_prices > 1 desc,
                max(n_sellers) * count(*) desc, source, endpoint
        ) as place
    from months group by source, endpoint
    qualify place <= {MAX_HISTORIES}
)
select source, endpoint, min(month) as first_month, max(month) as last_month,
    input_usd_per_mtok, output_usd_per_mtok
from months inner join endpoints using (source, endpoint)
group by source, endpoint, place, run, input_usd_per_mtok, output_usd_per_mtok
order by place, first_month
"""


def price_history(db: DuckDBPyConnection) -> list[Block]:
    rows = records(db, PRICE_RUNS)
    if not rows:
        return [Missing("There are no list prices", "a price catalogue.")]
    [counts] = records(
        db,
        """
        select count(*) as endpoints, count_if(n_months > 1) as repeated,
            count_if(n_prices > 1) as repriced
        from (
            select count(*) as n_months,
                count(distinct (input_usd_per_mtok, output_usd_per_mtok)) as n_prices
            from price_panel group by source, endpoint
        )
        """,
    )
    runs = [
        {
            "name": f"{row['endpoint']} ({source_name(row['source'])})",
            "x": row["first_month"],
            "x2": next_month(row["last_month"]),
            "Input": row["input_usd_per_mtok"],
            "Output": row["output_usd_per_mtok"],
        }
        for row in rows
    ]
    names = list(dict.fromkeys(run["name"] for run in runs))
    plot = Plot(time_axis(run[end] for run in runs for end in ("x", "x2")), Axis(0, 1), 220)
    key = {"Input": BLUE, "Output": ORANGE}
    guide = {"title": {"signal": "chosen"}, "titleLimit": {"expr": "width"}, "tickCount": 4}
    plot.parameters["chosen"] = names[0]
    plot.layers.append(
        plot.data(runs)
        .transform_filter("datum.name === chosen")
        .transform_fold(list(key), as_=["side", "y"])
        .transform_calculate(
            color=f"datum.side === 'Input' ? '{BLUE}' : '{ORANGE}'",
            tooltip="datum.side + ': $' + datum.y + ' from ' + utcFormat(datum.x, '%B %Y')",
        )
        # Input is wider, so that it shows beneath an equal output price.
        .mark_rule(strokeWidth={"expr": "datum.side === 'Input' ? 5 : 2"})
        .encode(
            **{channel: plot.encoding(channel) for channel in ("x", "x2", "color", "tooltip")},
            y={"field": "y", "type": "quantitative", "axis": guide | number_format(DOLLARS)},
        )
    )
    title = f"{counts['endpoints']:,} endpoints have a price, each in one month only"
    if counts["repeated"]:
        title = (
            f"Of {counts['repeated']:,} endpoints priced in two months or more, "
            f"{counts['repriced']:,} ever changed price"
        )
    figure = Figure(
        "price-history",
        title,
        "One endpoint's list prices, in dollars per million tokens. "
        "An endpoint is a model as one provider sells it.",
        plot,
        rows,
        listed(sorted(source_name(row["source"]) for row in rows)),
        "Months with no price are left blank. "
        + some_of(len(names), counts["endpoints"], "endpoints", "makers' own first"),
        key=key,
        searchable=names,
    )
    return [figure]


def coverage_map(db: DuckDBPyConnection) -> list[Block]:
    rows = records(
        db, "from price_coverage where observed_share is not null order by source, provider, month"
    )
    if not rows:
        return []
    providers = records(
        db,
        """
        select source, provider, sum(n_observed) as observed, sum(n_endpoints - n_retired) as listed
        from price_coverage group by all having listed > 0 order by listed desc, source, provider
        """,
    )
    shown = providers[:MAX_PROVIDERS]
    places = {(row["source"], row["provider"]): y for y, row in enumerate(shown)}
    months = [row["month"] for row in rows]
    plot = row_plot(
        [f"{row['provider']} ({source_name(row['source'])})" for row in shown],
        [f"{row['observed'] / row['listed']:.0%}" for row in shown],
        time_axis([min(months), next_month(max(months))]),
    )
    colors = list(COVERAGE_KEY.values())
    cells = [
        {
            "x": row["month"],
            "x2": next_month(row["month"]) - timedelta(days=3),
            "y": places[row["source"], row["provider"]],
            "color": PALE
            if row["n_not_captured"] and not row["n_observed"]
            else colors[1 + (row["observed_share"] >= 0.5) + (row["observed_share"] >= 0.9)],
            "tooltip": f"{row['month']:%b %Y}: {row['n_observed']} of "
            f"{row['n_endpoints'] - row['n_retired']} priced",
        }
        for row in rows
        if (row["source"], row["provider"]) in places
    ]
    plot.add("rule", cells, strokeWidth=by_width(21, 14))
    share = sum(row["observed"] for row in providers) / sum(row["listed"] for row in providers)
    figure = Figure(
        "coverage",
        f"A usable price is known for {share:.0%} of the months in which an endpoint was on sale",
        "The share of each provider's endpoints with a sound, paid list price, by month.",
        plot,
        rows,
        listed(source_name(row["source"]) for row in providers),
        "Gaps are never filled in. "
        + some_of(len(shown), len(providers), "providers", "those with the most listings"),
        key=COVERAGE_KEY,
    )
    return [figure]
