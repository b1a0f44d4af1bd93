"""Each chart as an SVG and a PNG file that carry their own title, key and source."""

import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import wrap

import vl_convert

from inferdex.output import printable
from inferdex.report.blocks import Figure, Report
from inferdex.report.charts import theme
from inferdex.report.scripts import VEGA_LITE
from inferdex.report.templates import TEMPLATES

MARGIN = 20
PNG_SCALE = 2
# A generous width for the font's average character, as a share of its size.
CHARACTER_WIDTH = 0.5


def write_images(report: Report, folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    figures = {name: leaf for name, leaf in report.leaves() if isinstance(leaf, Figure)}
    for name, figure in figures.items():
        svg = render_svg(figure)
        (folder / f"{name}.svg").write_text(svg, encoding="utf-8")
        (folder / f"{name}.png").write_bytes(vl_convert.svg_to_png(svg, scale=PNG_SCALE))
    return len(figures)


def render_svg(figure: Figure) -> str:
    chart = vl_convert.vegalite_to_svg(figure.plot.spec(), vl_version=VEGA_LITE)
    [height] = re.findall(r'^<svg[^>]* height="([\d.]+)"', chart)
    return TEMPLATES.get_template("figure.svg.jinja").render(
        theme=theme,
        margin=MARGIN,
        title=_lines(figure.title, 19),
        subtitle=_lines(figure.subtitle, 13),
        key=_key_lines(figure.key),
        chart=chart,
        chart_height=round(float(height)),
        footer=[*_lines(figure.note, 11), *_lines(f"Source: Inferdex, from {figure.source}.", 11)],
    )


def _lines(text: str, font_size: int) -> list[str]:
    return wrap(printable(text), int(theme.WIDTH / (CHARACTER_WIDTH * font_size)))


def _key_lines(key: Mapping[str, str]) -> list[list[tuple[int, str, str]]]:
    """The key's entries, each with its distance from the left, in as many lines as they need."""
    lines: list[list[tuple[int, str, str]]] = []
    left = theme.WIDTH
    for label, color in key.items():
        width = 32 + round(len(label) * CHARACTER_WIDTH * theme.FONT_SIZE)
        if left + width > theme.WIDTH:
            lines.append([])
            left = 0
        lines[-1].append((left, printable(label), color))
        left += width
    return lines
