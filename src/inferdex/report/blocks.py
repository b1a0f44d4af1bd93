"""What a report is made of. Sections build these; the page and the image files render them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from inferdex.report.charts.plot import Plot

Row = dict[str, Any]


@dataclass
class Figure:
    """A chart whose title states its finding. `rows` are the figures behind it, for download."""

    name: str
    title: str
    subtitle: str
    plot: Plot
    rows: Sequence[Row]
    source: str
    note: str = ""
    key: Mapping[str, str] = field(default_factory=dict)
    # A Plotly figure that can take the chart's place.
    rotatable: Mapping[str, Any] | None = None
    # The values that a search box may give to the chart's `chosen` parameter.
    searchable: Sequence[str] = ()


@dataclass
class Table:
    """`cells` are the rows as shown, by heading; `rows` are for download."""

    name: str
    title: str
    subtitle: str
    cells: Sequence[Mapping[str, str]]
    rows: Sequence[Row]
    numeric: Sequence[str] = ()


@dataclass
class Missing:
    """One line in place of a part that has no data. `remedy` is what to import."""

    subject: str
    remedy: str


@dataclass
class Choice:
    """The same charts for each of several frontiers, scales or workloads, one shown at a time."""

    label: str
    options: Sequence[tuple[str, Sequence["Block"]]]
    note: str = ""


Block = Figure | Table | Missing | Choice


@dataclass
class Section:
    name: str
    title: str
    paragraphs: Sequence[str]
    blocks: Sequence[Block]


@dataclass
class Report:
    dateline: str
    sections: Sequence[Section]

    def leaves(self) -> Iterator[tuple[str, Figure | Table]]:
        """Every figure and table, under a name of its own that is safe for a file."""
        for section in self.sections:
            yield from _leaves(section.blocks, "")


def _leaves(blocks: Iterable[Block], suffix: str) -> Iterator[tuple[str, Figure | Table]]:
    for block in blocks:
        if isinstance(block, Choice):
            for number, (label, inner) in enumerate(block.options, 1):
                yield from _leaves(inner, f"-{number}-{_slug(label)}".rstrip("-"))
        elif not isinstance(block, Missing):
            yield block.name + suffix, block


def _slug(label: str) -> str:
    words = "".join(c if c.isascii() and c.isalnum() else " " for c in label.lower()).split()
    return "-".join(words)[:40]
