"""What the command writes."""

import struct
from dataclasses import replace
from xml.etree import ElementTree

import altair as alt
import pytest

from inferdex.report.blocks import Choice, Report, Section
from inferdex.report.images import render_svg, write_images
from support.paths import ROOT
from support.reports import copy_tables, figures_of


def text_of(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.fixture
def small_workspace(built_workspace, tmp_path):
    """A database with only a headline, beside the tests' cache of scripts."""
    with copy_tables(built_workspace, "limit 0") as db:
        db.execute(
            f"""
            attach '{built_workspace / "inferdex.duckdb"}' as built (read_only);
            insert into headline from built.headline;
            attach '{tmp_path / "inferdex.duckdb"}' as small;
            copy from database memory to small
            """
        )
    (built_workspace / ".inferdex").mkdir(exist_ok=True)
    (tmp_path / ".inferdex").symlink_to(built_workspace / ".inferdex")
    return tmp_path


def test_the_command_writes_the_same_page_wherever_asked(run_cli, small_workspace):
    page, folder = small_workspace / "new" / "page.html", small_workspace / "figures"
    assert run_cli("-C", small_workspace, "report").returncode == 0
    result = run_cli("-C", small_workspace, "report", "-o", page, "--figures", folder)
    assert (result.returncode, result.stdout) == (0, "")
    assert page.read_bytes() == (small_workspace / "report.html").read_bytes()
    assert {path.name for path in folder.iterdir()} == {"bridge.svg", "bridge.png"}


def test_the_command_needs_a_database_and_never_overwrites_it(run_cli, small_workspace):
    assert "inferdex build" in run_cli("-C", small_workspace / "elsewhere", "report").stderr
    database = small_workspace / "inferdex.duckdb"
    assert "is the database" in run_cli("-C", small_workspace, "report", "-o", database).stderr


def test_images_keep_names_as_text_and_out_of_paths(embedded_report, tmp_path):
    surface = next(f for f in figures_of(embedded_report).values() if f.name == "surface")
    figure = replace(surface, title="<b>&\x07</b>", key={"<i>": "red"})
    choice = Choice("Frontier", [("../a", [figure]), ("../A", [figure])])
    assert write_images(Report("", [Section("", "", [], [choice])]), tmp_path) == 2
    assert {path.stem for path in tmp_path.iterdir()} == {"surface-1-a", "surface-2-a"}
    svg = (tmp_path / "surface-1-a.svg").read_text(encoding="utf-8")
    assert {"<b>& </b>", "<i>"} <= set(text_of(svg))
    png = (tmp_path / "surface-1-a.png").read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1600,))


def test_the_readmes_chart_is_current(embedded_report):
    """If not, copy bridge.svg from `inferdex report --figures DIR` to docs/."""
    published = (ROOT / "docs" / "bridge.svg").read_text(encoding="utf-8")
    assert text_of(published) == text_of(render_svg(figures_of(embedded_report)["bridge"]))


def test_specifications_follow_vega_lites_schema(embedded_report):
    one_of_each = {figure.name: figure for figure in figures_of(embedded_report).values()}
    layers = {}
    for figure in one_of_each.values():
        for layer in figure.plot.spec()["layer"]:
            layers[(*sorted(layer["mark"]), layer["mark"]["type"])] = layer
    spec = one_of_each["bridge"].plot.spec() | {"layer": list(layers.values()), "datasets": {}}
    alt.LayerChart.validate(spec)
