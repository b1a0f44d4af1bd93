"""How far theta can be trusted: saturation, the audit's verdicts and the evidence of drift."""

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Block, Figure, Missing, Table
from inferdex.report.charts.axes import linear_axis
from inferdex.report.charts.rows import Estimate, estimate_plot
from inferdex.report.charts.theme import BLUE, GREY, ORANGE
from inferdex.report.wording import SCORES_CREDIT, sentence, signed, some_of

MAX_BENCHMARKS = 20
TITLED = "coalesce(battery.title, benchmark) as title"
BATTERY = "left join benchmark_battery as battery using (benchmark)"


def audit_blocks(db: DuckDBPyConnection) -> list[Block]:
    return [_saturation(db), *_verdicts(db), *_drift(db)]


def _saturation(db: DuckDBPyConnection) -> Block:
    rows = records(
        db,
        f"""
        select {TITLED}, saturation.* from benchmark_saturation as saturation {BATTERY}
        where is_default_margin and is_saturated_now is not null
        order by median_share_of_ceiling desc, benchmark
        """,
    )
    if not rows:
        return Missing("Saturation cannot be judged", "scores of recent models.")
    shown = rows[:MAX_BENCHMARKS]
    estimates = [
        Estimate(
            row["title"],
            row["median_share_of_ceiling"],
            f"{row['median_share_of_ceiling']:.0%}",
            color=ORANGE if row["is_saturated_now"] else BLUE,
            tooltip=f"Median of {row['n_frontier_cells']} scores; interquartile range "
            f"{row['interquartile_range']:.1%}",
        )
        for row in shown
    ]
    axis = linear_axis([1], "Share of the benchmark's ceiling", ".0%", zero=True)
    saturated, margin = sum(row["is_saturated_now"] for row in rows), rows[0]["margin"]
    return Figure(
        "saturation",
        f"The best models have saturated {saturated or 'none'} of the {len(rows)} benchmarks "
        "that enough of them were run on",
        "The median score of the top tenth of models by theta. "
        f"A benchmark is saturated within {margin:.0%} of its ceiling.",
        estimate_plot(estimates, axis, bars=True, reference=1 - margin),
        rows,
        SCORES_CREDIT,
        "The CSV has the spread of scores behind each median. "
        + some_of(len(shown), len(rows), "benchmarks", "those nearest their ceilings"),
        key={"Saturated": ORANGE, "Not saturated": BLUE},
    )


def _verdicts(db: DuckDBPyConnection) -> list[Table]:
    rows = records(db, "from validity_audit order by step")
    if not rows:
        return []
    passed, failed = (sum(r["disposition"] == word for r in rows) for word in ("pass", "fail"))
    table = Table(
        "audit",
        f"Theta passes {passed} of the audit's {len(rows)} checks, and fails {failed or 'none'}",
        "Each verdict follows from a fixed rule, which the CSV states. "
        "Anchors are the benchmarks that link old models to new ones.",
        [
            {
                "Question": row["question"],
                "Verdict": sentence(row["disposition"]),
                "Evidence": sentence(row["evidence"] or ""),
            }
            for row in rows
        ],
        rows,
    )
    return [table]


def _drift(db: DuckDBPyConnection) -> list[Figure]:
    rows = records(
        db,
        f"""
        select {TITLED}, dif.* from benchmark_dif as dif {BATTERY}
        where design = 'year' and flagged is not null
        order by dif.is_anchor desc, p_value, benchmark
        """,
    )
    if not rows:
        return []
    shown = sorted(rows[:MAX_BENCHMARKS], key=lambda row: -row["shift"])
    estimates = [
        Estimate(
            row["title"] + " (anchor)" * row["is_anchor"],
            row["shift"],
            "p < 0.001" if row["p_value"] < 0.001 else f"p = {row['p_value']:.3f}",
            color=ORANGE if row["flagged"] else GREY,
            tooltip=f"{signed(row['shift'], '+.2f')} logits for {row['focal_group']}",
        )
        for row in shown
    ]
    axis = linear_axis(
        (row["shift"] for row in shown), "Newer models' advantage, logits", zero=True
    )
    figure = Figure(
        "drift",
        f"{sum(row['flagged'] for row in rows)} of {len(rows)} testable benchmarks score newer "
        "and older models differently at the same theta",
        "If theta meant the same thing over time, every bar would be near zero.",
        estimate_plot(estimates, axis, bars=True, reference=0),
        rows,
        SCORES_CREDIT,
        "The test is of a shift or a change of slope, and is not adjusted for the number of tests. "
        + some_of(len(shown), len(rows), "benchmarks", "the anchors and the most significant"),
        key={"Flagged": ORANGE, "Not flagged": GREY},
    )
    return [figure]
