"""Layers of Altair marks on one pair of axes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import altair as alt
from altair.utils.schemapi import debug_mode

from inferdex.output import printable
from inferdex.report.charts.axes import Axis, number
from inferdex.report.charts.theme import CONFIG, WIDTH

Mark = Mapping[str, Any]
Kind = Literal["area", "circle", "line", "rect", "rule", "text"]


def by_width(wide: object, narrow: object) -> dict[str, str]:
    """A mark's property that differs on a phone. Both are Vega expressions."""
    return {"expr": f"narrow ? {narrow} : {wide}"}


class Plot:
    """Marks are dicts keyed by channel: x, x2, y, y2, color, fill, text, tooltip and detail.

    Users' text travels only as data, never inside an expression.
    """

    def __init__(self, x: Axis, y: Axis, height: int = 340, narrow_height: int | None = None):
        self.x, self.y = x, y
        self.height, self.narrow_height = height, narrow_height or height
        self.layers: list[alt.Chart] = []
        self.parameters: dict[str, Any] = {"narrow": False}
        self._datasets: dict[str, list[dict[str, Any]]] = {}

    def data(self, rows: Iterable[Mark]) -> alt.Chart:
        """An empty chart of these rows, which bypass Altair's slow copying and its row limit."""
        name = f"rows{len(self._datasets)}"
        self._datasets[name] = [{key: _plain(value) for key, value in row.items()} for row in rows]
        return alt.Chart(alt.NamedData(name))

    def add(self, kind: Kind, marks: Iterable[Mark], **style: Any) -> None:
        """Draw the marks over what is there. The style `when`, a Vega expression, can hide them."""
        when = style.pop("when", None)
        if not (rows := list(marks)):
            return
        # Validating takes longer than the whole report; the tests do it.
        with debug_mode(False):
            layer = self.data(rows)
            layer.mark = alt.MarkDef(type=kind, **style)
            layer.encoding = alt.FacetedEncoding(**{name: self.encoding(name) for name in rows[0]})
            if when:
                layer.transform = [alt.FilterTransform(when)]
        self.layers.append(layer)

    def add_outlined(self, marks: Sequence[Mark], **style: Any) -> None:
        """Text with a white outline, which keeps it legible where it crosses a line."""
        self.add("text", marks, stroke="white", strokeWidth=3, strokeJoin="round", **style)
        self.add("text", marks, **style)

    def encoding(self, channel: str) -> dict[str, Any]:
        if channel in ("x2", "y2"):
            return {"field": channel}
        if channel in ("color", "fill"):
            return {"field": channel, "type": "nominal", "scale": None}
        if channel not in ("x", "y"):
            return {"field": channel, "type": "nominal"}
        axis = self.x if channel == "x" else self.y
        scale = {"type": axis.kind, "domain": {"expr": str([axis.low, axis.high])}, "nice": False}
        return {
            "field": channel,
            "type": "temporal" if axis.kind == "utc" else "quantitative",
            "scale": scale | ({"zero": False} if axis.kind == "linear" else {}),
            "axis": axis.guide,
            "stack": None,
        }

    def spec(self) -> dict[str, Any]:
        """The Vega-Lite specification, at the full width."""
        with debug_mode(False):
            chart = alt.LayerChart(
                layer=self.layers,
                width=WIDTH,
                height=self.height,
                padding=4,
                autosize={"type": "fit-x", "contains": "padding"},
                usermeta={"narrowHeight": self.narrow_height},
            ).to_dict(validate=False)
        parameters = [{"name": name, "value": value} for name, value in self.parameters.items()]
        return chart | {"config": CONFIG, "params": parameters, "datasets": self._datasets}


def _plain(value: Any) -> Any:
    if isinstance(value, str):
        # Control characters are not allowed in SVG.
        return value if value.isprintable() else printable(value)
    if value is None or isinstance(value, int):
        return value
    size = number(value)
    if not math.isfinite(size):
        return None
    return int(size) if size.is_integer() else float(f"{size:.6g}")
