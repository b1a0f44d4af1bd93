"""Axes whose range is known in Python, so that labels can be placed before anything is drawn."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Literal

DAY_MS = 86_400_000
DOLLARS = "$,.12~f"
YEARLY_FALLS = [-9, -3, -1, -0.5, 0, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999]


def number(value: Any) -> float:
    """A value as Vega reads it; dates are milliseconds in UTC."""
    if isinstance(value, date):
        return float((value.toordinal() - date(1970, 1, 1).toordinal()) * DAY_MS)
    return float(value)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    kind: Literal["linear", "log", "utc"] = "linear"
    # Vega-Lite's axis properties. None hides the axis.
    guide: Mapping[str, Any] | None = None

    def share(self, value: Any) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        stretch = math.log if self.kind == "log" else float
        return (stretch(number(value)) - stretch(self.low)) / (
            stretch(self.high) - stretch(self.low)
        )


def number_format(spec: str) -> dict[str, Any]:
    """Axis properties for a d3 format. Dollars get both digits of their cents."""
    cents = {"labelExpr": "replace(datum.label, regexp('[.][0-9]$'), '$&0')"}
    return {"format": spec} | (cents if spec == DOLLARS else {})


def _padded(values: Iterable[Any], margin: float) -> tuple[float, float]:
    known = [number(value) for value in values if value is not None] or [0.0]
    low, high = min(known), max(known)
    pad = margin * (high - low) or 0.1 * abs(low) or 0.5
    return low - pad, high + pad


def linear_axis(
    values: Iterable[Any], title: str | None, spec: str = ",.6~f", *, zero: bool = False
) -> Axis:
    known = [value for value in values if value is not None]
    low, high = _padded([*known, 0] if zero else known, 0.05)
    if zero and min(known, default=0) >= 0:
        low = 0
    if spec.endswith("%"):
        low, high = max(low, -0.04), min(high, 1.04)
    return Axis(low, high, guide={"title": title, "tickCount": 5} | number_format(spec))


def log_ticks(low: float, high: float) -> list[float]:
    """Round values in a range: the sparsest series that gives three, and never more than seven."""
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for steps in ([1], [1, 3], [1, 2, 5], [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]):
        candidates = (float(f"{step}e{decade}") for decade in decades for step in steps)
        ticks = [tick for tick in candidates if low <= tick <= high]
        if len(ticks) >= 3:
            break
    return ticks[:: math.ceil(len(ticks) / 7) or 1]


def log_axis(values: Iterable[Any], title: str, spec: str = DOLLARS, *, room: float = 0) -> Axis:
    """Zeros are left out. `room` is a share of the range to add at the low end, for labels."""
    logs = [math.log(value) for value in values if value] or [0.0]
    span = max(logs) - min(logs)
    pad = max(0.05 * span, 0.25)
    low, high = math.exp(min(logs) - pad - room * span), math.exp(max(logs) + pad)
    guide = {"title": f"{title} (log scale)", "values": log_ticks(low, high)}
    return Axis(low, high, "log", guide | number_format(spec))


def fall_axis(rates: Iterable[float | None]) -> Axis:
    """Takes minus the log rate, and shows it as the share by which a price falls in a year."""
    falls = [0, *(-rate for rate in rates if rate is not None)]
    low, high = (min(falls), max(falls)) if any(falls) else (0, 0.1)
    pad = 0.03 * (high - low)
    guide: dict[str, Any] = {
        "title": "Fall in price per year (log scale)",
        "labelExpr": "format(1 - exp(-datum.value), '.1~%')",
    }
    ticks = [-math.log1p(-share) for share in YEARLY_FALLS]
    # A tick just out of reach is worth the space.
    high = max([high, *(tick for tick in ticks if tick <= 1.15 * high)])
    inside = [tick for tick in ticks if low - pad <= tick <= high + pad]
    if len(inside) >= 3:
        guide["values"] = inside
    else:
        guide["tickCount"] = 4
    return Axis(low - pad if low else 0, high + pad, guide=guide)


def time_axis(days: Iterable[date]) -> Axis:
    known = list(days)
    first, last = min(known), max(known)
    span = (last - first).days
    pad = timedelta(days=max(span // 100, 1))
    if span > 900:
        ticks, spec = {"interval": "year", "step": 1 + span // 3000}, "%Y"
    elif span > 75:
        ticks, spec = {"interval": "month", "step": 6 if span > 500 else 1 + span // 200}, "%b %Y"
    else:
        ticks, spec = {"interval": "day", "step": 1 + span // 8}, "%-d %b"
    guide = {"title": None, "tickCount": ticks, "format": spec, "grid": False, "ticks": True}
    # A label near either end turns inward, or it would be cut off.
    return Axis(number(first - pad), number(last + pad), "utc", guide | {"labelFlush": 20})
