"""Which models are the most capable, on each scale, and what capability costs."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Block, Choice, Figure, Missing, Row, Section, Table
from inferdex.report.charts.axes import linear_axis, log_axis
from inferdex.report.charts.labels import label_points
from inferdex.report.charts.plot import Plot
from inferdex.report.charts.rows import Estimate, estimate_plot
from inferdex.report.charts.theme import BLUE, GREY, ORANGE
from inferdex.report.sections.audit import audit_blocks
from inferdex.report.wording import SCORES_CREDIT, listed, month, signed, some_of, source_name
from inferdex.wording import counted, dollars

LEADERS = 15
MAX_OWN_MODELS = 10
MAX_SCALES = 12
# The scales that the table sets side by side, with their names and credits.
MAIN_SCALES = {
    "theta": ("Theta", SCORES_CREDIT),
    "eci": ("ECI", f"{SCORES_CREDIT}, refitted by the method of its Capabilities Index"),
    "arena/text/overall": ("Arena", "Arena's published leaderboard"),
}


def capability_section(db: DuckDBPyConnection) -> Section:
    scales = records(
        db,
        """
        select scale, count(*) as n_models from capability where value is not null group by scale
        order by scale = 'theta' desc, scale = 'eci' desc, bool_or(is_own) desc,
            -- One scale of each family before a second of any.
            row_number() over (
                partition by regexp_extract(scale, '^[a-z]*')
                order by scale like '%overall' desc, count(*) desc, scale
            ),
            n_models desc, scale
        """,
    )
    intro = (
        "Each scale orders models in its own way, and values compare within one scale only. "
        "Theta, which the price index uses, is fitted to public benchmarks and audited below."
    )
    blocks: list[Block] = [Missing("No model has a rating", "scores or battles.")]
    if scales:
        names = [row["scale"] for row in scales[:MAX_SCALES]]
        options = [(_scale_name(scale), [_leaderboard(db, scale)]) for scale in names]
        note = some_of(len(names), len(scales), "scales", "the broadest of each kind")
        blocks = [Choice("Scale", options, note), *_across_scales(db), _price_of_capability(db)]
        blocks += audit_blocks(db)
    return Section("capability", "Capability", [intro], blocks)


def _scale_name(scale: str) -> str:
    return MAIN_SCALES[scale][0] if scale in MAIN_SCALES else scale


def _credit(scale: str) -> str:
    if scale in MAIN_SCALES:
        return MAIN_SCALES[scale][1]
    families = {
        "eci_": SCORES_CREDIT,
        "arena/": "Arena's published leaderboard",
        "chatbotarena": "votes by the users of Chatbot Arena",
        "artificial_analysis": "Artificial Analysis",
        "livebench": "LiveBench",
    }
    credits = (credit for prefix, credit in families.items() if scale.startswith(prefix))
    return next(credits, "imported scores or battles")


def _shown(value: float, scale: str) -> str:
    size = abs(value)
    return signed(value, ".2f" if scale == "theta" or size < 10 else ".1f" if size < 500 else ".0f")


def _leaderboard(db: DuckDBPyConnection, scale: str) -> Figure:
    rows = records(
        db,
        """
        select rank() over (order by value desc) as rank, scale, coalesce(name, model_id) as name,
            value, low, high, n_benchmarks, is_own
        from capability where scale = $scale and value is not null order by rank, name
        """,
        {"scale": scale},
    )
    shown = rows[:LEADERS] + [row for row in rows[LEADERS:] if row["is_own"]][:MAX_OWN_MODELS]
    estimates = [
        Estimate(
            f"{row['rank']}. {row['name']}",
            row["value"],
            _shown(row["value"], scale),
            row["low"],
            row["high"],
            ORANGE if row["is_own"] else BLUE,
        )
        for row in shown
    ]
    axis = linear_axis((row[end] for row in shown for end in ("value", "low", "high")), "Points")
    count = rows[0]["n_benchmarks"]
    basis = f" The first has scores on {counted(count, 'benchmark')}." if count else ""
    has_intervals = any(row["low"] is not None for row in shown)
    return Figure(
        "leaderboard",
        _lead(rows, _scale_name(scale)),
        f"The top {min(LEADERS, len(rows))} of {len(rows):,} models and variants, "
        "in the scale's own points.",
        estimate_plot(estimates, axis),
        rows,
        _credit(scale),
        ("Lines are 95% intervals." if has_intervals else "This scale has no intervals.") + basis,
        key={"Public": BLUE, "From your data": ORANGE} if any(r["is_own"] for r in shown) else {},
    )


def _lead(rows: Sequence[Row], scale: str) -> str:
    first = rows[0]
    if tied := sum(row["rank"] == 1 for row in rows[1:]):
        return f"{tied + 1} models tie for first place on {scale}"
    title = f"{first['name']} ranks first on {scale}"
    if first["low"] is None or len(rows) == 1:
        return title
    near = sum(row["high"] is not None and row["high"] >= first["low"] for row in rows[1:])
    if not near:
        return f"{title}, and no other interval overlaps its own"
    return f"{title}, but its interval overlaps {near} other{'s' * (near > 1)}"


def _across_scales(db: DuckDBPyConnection) -> list[Table]:
    rows = records(
        db,
        f"""
        select model_id, scale, value, low, high,
            rank() over (partition by scale order by value desc) as rank
        from capability where scale in {tuple(MAIN_SCALES)} and value is not null
        order by list_position({list(MAIN_SCALES)}, scale), rank, model_id
        """,
    )
    headings = {row["scale"]: _scale_name(row["scale"]) for row in rows}
    if len(headings) < 2:
        return []
    models: dict[str, dict[str, str]] = {}
    for row in rows:
        # A model that only the last scale knows has nothing to be compared with.
        if row["model_id"] in models or row["scale"] == rows[0]["scale"]:
            blank = {"Model": row["model_id"]} | dict.fromkeys(headings.values(), "")
            value, low, high = (
                row[end] is not None and _shown(row[end], row["scale"])
                for end in ("value", "low", "high")
            )
            cells = models.setdefault(row["model_id"], blank)
            cells[headings[row["scale"]]] = f"{value} ({low} to {high})" if low else str(value)
    table = Table(
        "scales",
        f"{len(models):,} models on {listed(headings.values())}",
        "With 95% intervals. A blank means that the scale has no value for that variant.",
        list(models.values()),
        rows,
        numeric=list(headings.values()),
    )
    return [table]


def _price_of_capability(db: DuckDBPyConnection) -> Block:
    rows = records(
        db,
        """
        select month, endpoint as model, maker, usd_per_mtok,
            sum(weight * theta) / sum(weight) as theta,
            sum(weight * theta_se) / sum(weight) as theta_se
        from index_sample where month = (select max(month) from index_sample) and usd_per_mtok > 0
        group by all order by usd_per_mtok, theta desc, model
        """,
    )
    if not rows:
        remedy = "prices for the models that have scores."
        return Missing("No model has both a price and a theta", remedy)
    [spec] = records(db, "from index_specs where spec = 'headline' and unit = 'token'")
    best: list[Row] = []
    for row in rows:
        if not best or row["theta"] > best[-1]["theta"]:
            best.append(row)

    def point(row: Row) -> Row:
        return {"x": row["usd_per_mtok"], "y": row["theta"]}

    def dot(row: Row) -> Row:
        cost = dollars(row["usd_per_mtok"])
        return point(row) | {"tooltip": f"{row['model']}\ntheta {row['theta']:.2f} for {cost}"}

    ranges = [
        point(row) | {"y": row["theta"] - 1.96 * se, "y2": row["theta"] + 1.96 * se}
        for row in best
        if (se := row["theta_se"]) is not None
    ]
    levels = [row["theta"] for row in rows] + [line[end] for line in ranges for end in ("y", "y2")]
    plot = Plot(
        log_axis((row["usd_per_mtok"] for row in rows), "Dollars per million tokens", room=0.15),
        linear_axis(levels, "Capability (theta)"),
        400,
    )
    plot.add("circle", map(dot, rows), color=GREY, size=30, opacity=0.6)
    plot.add("rule", ranges, color=BLUE, opacity=0.45)
    plot.add("line", map(point, best), color=BLUE, strokeWidth=1.2, interpolate="step-after")
    plot.add("circle", map(dot, best), color=BLUE, size=50, opacity=1)
    label_points(plot, [point(row) | {"text": row["model"]} for row in reversed(best)])
    return Figure(
        "price-against-capability",
        f"In {month(rows[0]['month'])}, {len(best)} of {len(rows)} models were more capable "
        "than every cheaper one",
        f"List price, at {spec['input_ratio']:g} input tokens per output token, against theta. "
        "A model's variants are averaged.",
        plot,
        rows,
        f"list prices ({source_name(spec['source'])}) and {SCORES_CREDIT}",
        "Vertical lines are 95% intervals for a typical variant of the model.",
    )
