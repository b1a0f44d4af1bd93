"""The page in a browser."""

import csv
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from inferdex.report.page import render_page
from inferdex.report.sections import compose_report
from support.reports import copy_tables, rename, report_on, split_attribution

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

MARKUP = "</script><img src=//a.invalid onerror=alert(1)>'\"\\"
FORMULA = "=1+1"
# Text of a chart that lies outside its picture, and pictures that hold no marks.
FAULTS = """() => [...document.querySelectorAll('.chart')].filter((chart) => chart.clientWidth)
    .flatMap((chart) => {
        if (!chart.querySelector('.role-mark *')) return [chart.parentElement.id];
        const frame = chart.querySelector('svg').getBoundingClientRect();
        return [...chart.querySelectorAll('text:not([opacity="0"])')].filter((text) => {
            const box = text.getBoundingClientRect();
            const overflow = Math.max(frame.left - box.left, box.right - frame.right,
                frame.top - box.top, box.bottom - frame.bottom);
            return box.width && overflow > 2 || /NaN|undefined|None/.test(text.textContent);
        }).map((text) => `${chart.parentElement.id}: ${text.textContent}`);
    })"""


def is_complaint(line):
    """Errors, and Vega's warnings. The browser's own warnings are tips on speed."""
    return line.type == "error" or line.text.startswith("WARN")


@pytest.fixture(scope="module")
def open_report(built_workspace, tmp_path_factory):
    """Opens a report, and fails if by the end it has complained or asked for anything."""

    @contextmanager
    def opened(report, width=1000):
        path = tmp_path_factory.mktemp("page") / "report.html"
        path.write_text(render_page(report, built_workspace / ".inferdex"), encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 900}, offline=True)
        faults = []
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: is_complaint(line) and faults.append(line.text))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        page.goto(path.as_uri())
        settle(page)
        yield page
        page.close()
        assert not faults

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield opened
        browser.close()


@pytest.fixture(scope="module")
def page(open_report, built_workspace):
    """The embedded data, with a waterfall, and with names that try to be code."""
    with copy_tables(built_workspace) as db:
        split_attribution(db)
        [(leader,)] = db.sql(
            "select arg_max(name, value) from capability where scale = 'theta'"
        ).fetchall()
        for name in (leader, "google/gemini-2.5-pro", "mmlu", "openai/gpt-4o"):
            rename(db, name, MARKUP)
        rename(db, "mistralai/mistral-large-2512", FORMULA)
        report = compose_report(db)
    with open_report(report) as page:
        yield page


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def test_every_chart_is_drawn_whole(page):
    assert page.locator(".chart svg").count() > 20
    assert page.evaluate(FAULTS) == []


def test_names_stay_text(page):
    assert page.locator("img").count() == 0
    expect(page.locator("#spend h3")).to_contain_text(MARKUP)
    expect(page.locator("#spend svg")).to_contain_text(MARKUP)
    expect(page.locator("#scales td").first).to_have_text(MARKUP)
    expect(page.locator("#workloads option").first).to_contain_text(MARKUP)
    page.locator("#spend .mark-rule.role-mark line").first.dispatch_event("pointermove")
    expect(page.locator("#vg-tooltip-element")).to_contain_text(MARKUP)


def test_a_download_holds_the_figures_and_no_formula(page, tables):
    with page.expect_download() as download:
        page.click("#spend .download")
    with download.value.path().open(encoding="utf-8-sig") as file:
        costs = {row["model"]: float(row["cost_usd"]) for row in csv.DictReader(file)}
    [(total,)] = tables.sql("select sum(cost_usd)::double from daily_spend").fetchall()
    assert download.value.suggested_filename == "spend.csv"
    assert {MARKUP, f"'{FORMULA}"} <= set(costs)
    assert sum(costs.values()) == pytest.approx(total)


@pytest.mark.parametrize("section", ["frontiers", "capability", "workloads"])
def test_a_choice_swaps_its_charts(page, section):
    page.select_option(f"#{section} select", index=2)
    settle(page)
    options = page.locator(f"#{section} .option")
    expect(options.nth(0)).to_be_hidden()
    expect(options.nth(2).locator("svg").first).to_be_visible()
    assert page.evaluate(FAULTS) == []
    page.select_option(f"#{section} select", index=0)


def test_the_price_history_follows_the_search(page):
    page.fill("#price-history input", "HAIKU anthropic")
    match = page.locator("#price-history .matches button").nth(1)
    match.click()
    expect(page.locator("#price-history svg")).to_contain_text(match.inner_text())
    page.fill("#price-history input", "no such model")
    expect(page.locator("#price-history .matches")).to_have_text("No match.")


def test_tables_search_and_unfold(page, tables):
    hashes = [row[0] for row in tables.sql("select file_sha256 from input_files").fetchall()]
    rows = page.locator("#inputs tbody tr:visible")
    expect(rows).to_have_count(10)
    page.click("#inputs .unfold")
    assert sorted(rows.locator("td:last-child").all_inner_texts()) == sorted(hashes)
    page.fill("#inputs input", hashes[0])
    expect(rows).to_have_count(hashes.count(hashes[0]))


def test_the_surface_turns_on_screen_and_prints_still(page):
    figure = page.locator("figure[id^=surface]").first
    figure.locator(".rotate").click()
    scene = figure.locator(".rotatable")
    expect(scene.locator("canvas").first).to_be_visible(timeout=30_000)
    scene.evaluate("(scene) => scene.on('plotly_relayout', () => scene.dataset.turned = 'yes')")
    scene.drag_to(scene, target_position={"x": 200, "y": 200})
    expect(scene).to_have_attribute("data-turned", "yes")
    page.emulate_media(media="print")
    expect(scene).to_be_hidden()
    expect(figure.locator(".chart svg")).to_be_visible()
    page.emulate_media(media="screen")
    figure.locator(".rotate").click()


def test_a_phone_gets_charts_of_its_own_width(page):
    page.set_viewport_size({"width": 375, "height": 800})
    expect(page.locator("#bridge svg")).to_have_attribute("width", "343")
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate(FAULTS) == []
    page.set_viewport_size({"width": 1000, "height": 900})


ZEROS = """
update headline set rate = 0, low = 0, high = 0 where rate is not null;
update index_series set level = 100, low = null, high = null;
update index_contributions set contribution = 0;
update frontier_rates set rate = 0, low = null, high = null;
update frontier_averages set rate = 0, low = null, high = null;
update capability set value = 0, low = null, high = null;
update daily_spend set cost_usd = 0;
update workload_costs set cost_usd = 0, cost_usd_low = 0, cost_usd_high = 0, accuracy = 0;
update cost_quantiles set cost_usd = 0
"""


@pytest.mark.parametrize(
    ("edits", "rest"),
    [([], "limit 0"), ([], "limit 1"), ([ZEROS], "")],
    ids=["empty", "one row", "zeros"],
)
def test_degenerate_data_still_gives_a_page(open_report, built_workspace, edits, rest):
    with open_report(report_on(built_workspace, *edits, rest=rest)) as page:
        assert page.locator(".missing").count() > 0
        assert page.evaluate(FAULTS) == []
        assert not {"nan", "None", "inf"} & set(page.inner_text("main").split())
