"""How fast the cheapest way to a score gets cheaper, across all frontiers."""

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Block, Choice, Figure, Missing, Row, Section
from inferdex.report.charts.rows import estimate_plot, rate_axis, rate_estimate
from inferdex.report.charts.theme import BLUE, GREY, ORANGE
from inferdex.report.sections.frontier_fits import cost_surface, grids, heat_map
from inferdex.report.sections.frontier_steps import record_timelines, staircases
from inferdex.report.sections.frontier_view import Frontier
from inferdex.report.wording import (
    SCORES_CREDIT,
    SENSITIVITY_NOTE,
    fall,
    listed,
    multiple,
    some_of,
    source_name,
    yearly_change,
)
from inferdex.wording import counted

MAX_RATES = 32
MAX_FRONTIERS = 8
MAX_DATASETS = 6
UNIT_COLORS = {"task": ORANGE, "token": BLUE}


def _log_rate(decline: str) -> str:
    """SQL for a quarterly decline in log points a year."""
    return f"4 * ln(nullif(1 - {decline}, 0))"


RANGE = f"{_log_rate('high')} as rate_low, {_log_rate('low')} as rate_high"


def frontiers_section(db: DuckDBPyConnection) -> Section:
    rows = records(
        db,
        f"""
        select dataset, benchmark, unit, title, is_own, f.n_models, f.first_date, f.last_date,
            rate, {RANGE}, most_influential_model, guess_floor
        from frontiers as f
        inner join frontier_rates using (dataset, benchmark, unit)
        left join (
            select frontier_id, min(guess_floor) as guess_floor from frontier_runs
            where excluded_reason is null group by all having min(guess_floor) = max(guess_floor)
        ) using (frontier_id)
        where estimator = 'model_free' and rate is not null
        order by is_own desc, benchmark = 'theta' desc, unit, f.n_models desc, dataset, benchmark
        """,
    )
    intro = (
        "A frontier is the cheapest way to reach each score on a benchmark at a given time. "
        "Costs per task count the tokens that a model uses; list prices per token do not."
    )
    blocks: list[Block] = []
    if rows:
        # The user's come first, but never crowd out the market's own.
        own = [row for row in rows if row["is_own"]][: MAX_FRONTIERS - 2]
        chosen = [*own, *(row for row in rows if not row["is_own"])][:MAX_FRONTIERS]
        frontiers = [Frontier.of(row) for row in chosen]
        options = [(frontier.label, _details(db, frontier)) for frontier in frontiers]
        note = some_of(
            len(chosen), len(rows), "frontiers", "first any of yours, then theta and per task"
        )
        blocks = [_rates(rows), *_technologies(db), Choice("Frontier", options, note)]
    if not any(row["unit"] == "task" for row in rows):
        remedy = "runs, or graded requests, of three models or more."
        blocks.append(Missing("There is no frontier of cost per task", remedy))
    return Section("frontiers", "Frontiers", [intro], blocks)


def _details(db: DuckDBPyConnection, frontier: Frontier) -> list[Block]:
    charts = (staircases, record_timelines, heat_map, cost_surface, grids)
    figures = [chart(db, frontier) for chart in charts]
    blocks: list[Block] = [figure for figure in figures if figure]
    if not all(figures):
        remedy = "runs of more models, released over a longer time."
        blocks.append(Missing("This frontier is too thin for some charts", remedy))
    return blocks


def _rates(rows: list[Row]) -> Figure:
    shown = sorted(rows[:MAX_RATES], key=lambda row: (row["unit"], row["rate"]))
    estimates = [
        rate_estimate(
            Frontier.of(row).name,
            row["rate"],
            row["rate_low"],
            row["rate_high"],
            UNIT_COLORS[row["unit"]],
        )
        for row in shown
    ]
    rates = [row["rate"] for row in rows]
    finding = yearly_change(rates[0])
    if len(rows) > 1:
        finding = f"fell by between {fall(max(rates))} and {fall(min(rates))} a year"
        if max(rates) >= 0:
            finding = f"fell on {sum(rate < 0 for rate in rates)} of {len(rates)} frontiers"
    return Figure(
        "frontier-rates",
        f"The lowest cost of a given score {finding}",
        f"Model-free rates for {counted(len(rows), 'frontier')}, each over its own period.",
        estimate_plot(estimates, rate_axis(estimates), dotted=True),
        rows,
        listed(source_name(row["dataset"]) for row in shown)
        + f"; {SCORES_CREDIT}" * any(row["unit"] == "token" for row in shown),
        f"{SENSITIVITY_NOTE} "
        + some_of(len(shown), len(rows), "frontiers", "yours and the largest"),
        key={f"Per {row['unit']}": UNIT_COLORS[row["unit"]] for row in shown},
    )


def _technologies(db: DuckDBPyConnection) -> list[Figure]:
    rows = records(db, "from frontier_comparison order by dataset, unit, rate")
    averages = records(
        db,
        f"""
        select dataset, unit, rate, {RANGE}, first_date, last_date from frontier_averages
        where estimator = 'model_free' and rate is not null
        order by n_benchmarks desc, dataset, unit limit {MAX_DATASETS}
        """,
    )
    if not rows or not averages:
        return []
    averages.sort(key=lambda row: row["rate"])
    earlier = sorted({(r["rate"], r["technology"], r["first_year"], r["last_year"]) for r in rows})
    estimates = [
        rate_estimate(
            f"AI per {row['unit']} ({source_name(row['dataset'])}), "
            f"{row['first_date'].year}–{row['last_date'].year}",
            row["rate"],
            row["rate_low"],
            row["rate_high"],
            UNIT_COLORS[row["unit"]],
        )
        for row in averages
    ]
    estimates += [
        rate_estimate(f"{name}, {first}–{last}", rate, None, None, GREY)
        for rate, name, first, last in earlier
    ]
    pace, rival = earlier[0][:2]
    slowest = averages[-1]["rate"]
    title = f"On at least one measure, AI got cheaper no faster than {rival} did"
    if slowest < pace < 0:
        ratios = dict.fromkeys(multiple(row["rate"] / pace) for row in (averages[-1], averages[0]))
        title = f"AI got cheaper {' to '.join(ratios)} times as fast as {rival} did"
    figure = Figure(
        "technologies",
        title,
        "The mean rate over each dataset's benchmarks, beside earlier technologies. "
        "Speeds are compared in log points; AI's cover far fewer years.",
        estimate_plot(estimates, rate_axis(estimates), bars=True, dotted=True),
        rows,
        listed(source_name(row["dataset"]) for row in averages)
        + "; other technologies as quoted by Epoch AI",
        SENSITIVITY_NOTE,
    )
    return [figure]
