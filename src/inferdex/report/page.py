"""A report as one HTML page."""

import io
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson

from inferdex.output import write_csv
from inferdex.report.blocks import Figure, Report, Row, Table
from inferdex.report.charts import theme
from inferdex.report.scripts import packed, plotly_script, vega_script
from inferdex.report.templates import ASSETS, TEMPLATES

FOLDED_TABLE_ROWS = 10
MAX_TABLE_ROWS = 1000
CSV_DIGITS = 7


def render_page(report: Report, scratch: Path) -> str:
    leaves = dict(report.leaves())
    contents = {name: _content(leaf) for name, leaf in leaves.items()}
    rotates = any(content.get("rotatable") for content in contents.values())
    names = {id(leaf): name for name, leaf in leaves.items()}
    return TEMPLATES.get_template("page.html.jinja").render(
        report=report,
        name_of=lambda leaf: names[id(leaf)],
        kind_of=lambda block: type(block).__name__,
        theme=theme,
        version=version("inferdex"),
        folded_rows=FOLDED_TABLE_ROWS,
        max_rows=MAX_TABLE_ROWS,
        style=(ASSETS / "page.css").read_text(encoding="utf-8"),
        script=(ASSETS / "page.js").read_text(encoding="utf-8"),
        contents=packed(orjson.dumps(contents)),
        vega=vega_script(scratch / "report"),
        plotly=plotly_script(scratch / "report") if rotates else "",
    )


def _content(leaf: Figure | Table) -> dict[str, Any]:
    content: dict[str, Any] = {"csv": _csv(leaf.rows)}
    if isinstance(leaf, Figure):
        content |= {
            "spec": leaf.plot.spec(),
            "rotatable": leaf.rotatable,
            "searchable": leaf.searchable,
        }
    return content


def _csv(rows: Sequence[Row]) -> str:
    text = io.StringIO()
    write_csv(list(rows[0]), ([_rounded(cell) for cell in row.values()] for row in rows), text)
    return text.getvalue()


def _rounded(cell: object) -> object:
    """Digits beyond these are noise, and would be half of the page's data."""
    return float(f"{cell:.{CSV_DIGITS}g}") if isinstance(cell, float) else cell
