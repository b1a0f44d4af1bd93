"""Numbers and names as a reader sees them."""

import math
from collections.abc import Iterable
from datetime import date

from inferdex.answers.headline import describe_change

SOURCES = {
    "aider": "Aider",
    "argrouter": "argrouter",
    "artificial_analysis": "Artificial Analysis",
    "epoch": "Epoch AI",
    "litellm": "LiteLLM",
    "livebench": "LiveBench",
    "openrouter": "OpenRouter",
    "own": "your prices",
    "paretobandit": "ParetoBandit",
    "requests": "your requests",
}
SCORES_CREDIT = "Epoch AI's benchmark scores"
SENSITIVITY_NOTE = "Dotted lines are sensitivity ranges, from leaving out one model at a time."
UNITS = {"token": "per million tokens", "task": "per task"}
# A fall steeper than this, in log points, would round to 100%.
STEEP = math.log(0.01)


def source_name(source: str) -> str:
    return SOURCES.get(source, source)


def listed(names: Iterable[str]) -> str:
    """Distinct names in running text."""
    *others, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, length: int) -> str:
    """Cut in the middle, because names of models differ most at their ends."""
    if len(text) <= length:
        return text
    return f"{text[: length // 2]}…{text[length // 2 + 1 - length :]}"


def month(day: date) -> str:
    return f"{day:%B %Y}"


def period(first: date, last: date) -> str:
    return f"{month(first)} to {month(last)}"


def signed(number: float, spec: str) -> str:
    text = format(number, spec)
    return text.replace("-", "−") if text.strip("-+0.%") else text.lstrip("-+")


def multiple(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.{1 if ratio >= 1.1 else 2}f}"


def yearly_change(rate: float) -> str:
    """A rate in log points a year as a verb phrase, such as `fell 57% a year`."""
    if abs(rate) < 0.0005:
        return "did not change"
    if abs(rate) > -STEEP:
        size = multiple(math.exp(abs(rate))) if abs(rate) < 14 else "over 1,000,000"
        return f"{'fell' if rate < 0 else 'rose'} {size}-fold a year"
    return describe_change(math.expm1(rate))


def fall(rate: float) -> str:
    """The share by which a price falls in a year. Negative if it rises."""
    if rate < math.log(0.001):
        return ">99.9%"
    if rate > -STEEP:
        return "<−9,900%"
    return signed(-math.expm1(rate), ".1%" if rate < STEEP else ".0%")


def fall_range(low: float | None, high: float | None, *, rises: bool = False) -> str:
    """A range of rates as yearly falls, or as rises."""
    if low is None or high is None:
        return ""
    if rises:
        return " to ".join(signed(math.expm1(min(end, 14)), ",.0%") for end in (low, high))
    return " to ".join(dict.fromkeys([fall(high), fall(low)]))


def some_of(shown: int, total: int, things: str, rule: str) -> str:
    """A note for a chart that had to leave things out."""
    return f"Shown: {shown:,} of {total:,} {things}, {rule}." if shown < total else ""
