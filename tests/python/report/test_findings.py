"""Titles follow the data, and say no more than it does."""

import math
from itertools import pairwise

import pytest

from inferdex.report.blocks import Choice, Missing, Report
from inferdex.report.sections import compose_report
from inferdex.report.sections.capability import capability_section
from inferdex.report.sections.data import data_section
from inferdex.report.sections.frontiers import frontiers_section
from inferdex.report.sections.summary import summary_section
from inferdex.report.sections.workloads import MAX_WORKLOADS, workloads_section
from support.reports import blocks_of, figures_of, report_on, split_attribution


def set_step(tables, step, change, low, high):
    rates = [math.log(1 + share) for share in (change, low, high)]
    tables.execute("update headline set rate = ?, low = ?, high = ? where step = ?", [*rates, step])


def test_the_embedded_data_draws_every_chart_that_it_can(embedded_report):
    figures = figures_of(embedded_report).values()
    assert {figure.name for figure in figures} == {
        *("bridge", "indices", "sensitivity", "movements", "price-history", "coverage"),
        *("frontier-rates", "technologies", "staircases", "records", "rate-map", "surface"),
        *("grids", "leaderboard", "price-against-capability", "saturation", "drift"),
        *("spend", "ranks", "cost-spread", "pareto"),
    }
    assert all(figure.source and figure.subtitle and figure.rows for figure in figures)


def test_the_summary_says_falls_and_rises(tables):
    set_step(tables, 1, -0.1, -0.2, 0.05)
    set_step(tables, 2, -0.5, -0.6, -0.4)
    summary = summary_section(tables)
    assert summary.blocks[0].title.endswith("fell 50% a year, and of the same model 10%")
    assert "fell 10% a year, which is within noise" in summary.paragraphs[0]
    assert "fell 50% a year (95% interval: 40% to 60%)" in summary.paragraphs[0]

    set_step(tables, 2, 0.25, 0.1, 0.4)
    summary = summary_section(tables)
    assert summary.blocks[0].title.endswith(
        "rose 25% a year; that of the same model fell 10% a year"
    )
    assert "rose 25% a year (95% interval: 10% to 40%)" in summary.paragraphs[0]


def test_a_sensitivity_range_is_never_shown_as_an_interval(tables):
    def dotted_lines():
        layers = summary_section(tables).blocks[0].plot.spec()["layer"]
        return sum(bool(layer["mark"].get("strokeDash")) for layer in layers)

    before = dotted_lines()
    tables.execute("update headline set range_kind = 'leave one model out' where step = 2")
    assert dotted_lines() == before + 1
    assert "95%" not in summary_section(tables).paragraphs[0]


def test_lines_break_where_no_prices_were_captured(embedded_report):
    spec = figures_of(embedded_report)["indices"].plot.spec()
    lines = [layer for layer in spec["layer"] if layer["mark"]["type"] == "line"]
    points = spec["datasets"][lines[0]["data"]["name"]]
    steps = [(b["x"] - a["x"], a["detail"] == b["detail"]) for a, b in pairwise(points)]
    assert {(length <= 31 * 86_400_000, joined) for length, joined in steps} == {
        (True, True),
        (False, False),
    }


def test_a_tie_has_no_leader(tables):
    tables.execute("update capability set value = 1 where scale = 'theta' and value > 1")
    assert (
        "models tie for first place" in blocks_of(capability_section, tables)["leaderboard"].title
    )


def test_scores_are_quoted_with_their_guess_floor(tables):
    tables.execute(
        """
        delete from frontiers where benchmark <> 'aider_edit';
        update frontier_runs set guess_floor = 0.2;
        update frontier_staircases set accuracy = 0.5
        """
    )
    assert "60% on Aider" in blocks_of(frontiers_section, tables)["staircases"].title


def test_examples_come_last_and_are_named_as_examples(embedded_report):
    section = embedded_report.sections[-2]
    assert section.title == "Example workloads"
    for figure in figures_of(Report("", [section])).values():
        assert figure.source.startswith("example requests")
        assert "your" not in (figure.title + figure.subtitle + figure.note).lower()


def test_own_requests_follow_the_summary(tables):
    tables.execute(
        """
        update workload_costs set is_example = false;
        update daily_spend set is_example = false, day = date '2026-01-01', cost_usd = 0;
        insert into daily_spend by name
        select 'a' as model, false as is_example, date '2026-06-03' as day, 30 as cost_usd,
            7 as requests, 2 as unpriced_requests;
        update daily_spend set cost_usd = 10 where rowid = (select min(rowid) from daily_spend)
        """
    )
    report = compose_report(tables)
    assert [section.title for section in report.sections[:2]] == ["Summary", "Your workloads"]
    figures = figures_of(report)
    assert figures["spend"].title == "Your requests cost $40.00, 75% of it on a"
    assert "2 requests" in figures["spend"].note
    assert figures["spend-over-time"].title == "Spend was highest in June 2026, at $30.00"
    assert blocks_of(data_section, tables)["unpriced"].title.endswith(": 2")


@pytest.mark.parametrize("is_reversal", [False, True])
def test_the_waterfall_runs_from_the_cheaper_model_to_the_dearer(tables, is_reversal):
    split_attribution(tables)
    if is_reversal:
        tables.execute(
            """
            update cost_attribution set usd_per_task = -usd_per_task;
            update comparisons set cost_usd_a = cost_usd_b, cost_usd_b = cost_usd_a,
                cost_ratio_low = 1 / cost_ratio_high, cost_ratio_high = 1 / cost_ratio_low
            """
        )
    figure = blocks_of(workloads_section, tables)["attribution"]
    *_, bars = figure.plot.spec()["datasets"].values()
    first, second, cheap, dear = bars
    assert cheap["x2"] == first["x"] < first["x2"] == second["x"]
    assert second["x2"] == pytest.approx(dear["x2"], rel=1e-4)
    assert figure.title.startswith(figure.rows[0]["model_a" if is_reversal else "model_b"])
    assert figure.title.endswith("the largest cause is reasoning tokens")
    assert ("despite a lower list price" in figure.title) == is_reversal


def test_many_workloads_and_models_do_not_grow_the_charts(tables):
    for table in ("workload_costs", "cost_quantiles"):
        tables.execute(
            f"""
            create or replace table {table} as
            select {table}.*
                replace (workload || w as workload, configuration || m as configuration)
            from {table}, range(40) as workloads (w), range(100) as models (m)
            where workload = 'mmlu'
            """
        )
    [choice] = [block for block in workloads_section(tables).blocks if isinstance(block, Choice)]
    assert len(choice.options) == MAX_WORKLOADS
    assert f"{MAX_WORKLOADS} of 40" in choice.note
    spread = choice.options[0][1][0]
    assert (len(spread.rows), spread.plot.height < 600) == (300, True)
    assert "20 of 300" in spread.note


def test_an_empty_database_says_what_to_import(built_workspace):
    report = report_on(built_workspace, rest="limit 0")
    assert not list(report.leaves())
    for section in report.sections[:-1]:
        assert section.blocks
        assert all(isinstance(block, Missing) and block.remedy for block in section.blocks)
