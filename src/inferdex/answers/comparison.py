"""Which of two configurations is cheaper, by how much, how surely and why."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, product
from typing import Any

from duckdb import DuckDBPyConnection

from inferdex.answers.configurations import (
    Row,
    chance_cheaper,
    cost_notes,
    fetch_rows,
    how_sure,
    load_configurations,
    load_pairs,
    side_of,
)
from inferdex.answers.names import no_such
from inferdex.errors import InferdexError
from inferdex.wording import counted, dollars

FACTOR_WORDS = {
    "calls": "number of calls",
    "fresh_input_tokens": "fresh input tokens",
    "cache_read_tokens": "cached tokens read",
    "cache_write_tokens": "cached tokens written",
    "unsplit": "tasks with no token counts",
}
# A factor is named if it is at least this share of all the factors' movement.
NOTABLE_SHARE = 0.02
SNAPSHOT_DATE = re.compile(r"-20\d\d-?\d\d-?\d\d$")


@dataclass(frozen=True)
class Comparison:
    """Two rows of `workload_costs`, the cheaper first, with their pair and its attribution."""

    cheaper: Row
    dearer: Row
    pair: Row
    factors: list[Row]

    def of(self, column: str) -> tuple[Any, Any]:
        """A two-sided column of the pair: the cheaper one's value, then the dearer one's."""
        first, second = (side_of(self.pair, row) for row in (self.cheaper, self.dearer))
        return self.pair[f"{column}_{first}"], self.pair[f"{column}_{second}"]


def find_comparisons(
    connection: DuckDBPyConnection, one: str, other: str, workload: str | None
) -> list[Comparison]:
    """The two named configurations, in `workload` or in every workload that has both."""
    rows = load_configurations(connection, workload)
    for name in (one, other):
        if not _matches(name, rows):
            raise no_such("model", name, (row["configuration"] for row in rows))
    found = []
    for _, group in groupby(rows, key=lambda row: row["workload"]):
        candidates = list(group)
        sides = _matches(one, candidates), _matches(other, candidates)
        if all(sides):
            found.append(_compare(connection, _only(one, sides[0]), _only(other, sides[1])))
    if not found:
        raise InferdexError(f"No workload has requests of both {one} and {other}.")
    return found


def _matches(name: str, rows: list[Row]) -> list[Row]:
    """The rows with this label; failing that, those of which it is a longer or shorter name."""
    return [row for row in rows if row["configuration"] == name] or [
        row for row in rows if name.casefold() in _spellings(row)
    ]


def _spellings(row: Row) -> set[str]:
    models = {row["model"], row["model"].rpartition("/")[2]}
    models |= {SNAPSHOT_DATE.sub("", model) for model in models}
    efforts = {"", f" ({row['effort']})" if row["effort"] else ""}
    providers = {"", f" via {row['provider']}" if row["provider"] else ""}
    spellings = map("".join, product(models, efforts, providers))
    return {each.casefold() for each in (row["configuration"], *spellings)}


def _only(name: str, rows: list[Row]) -> Row:
    if len(rows) > 1:
        labels = ", ".join(repr(row["configuration"]) for row in rows)
        raise InferdexError(f"In {rows[0]['workload']}, {name!r} could be any of: {labels}.")
    return rows[0]


def _compare(connection: DuckDBPyConnection, one: Row, other: Row) -> Comparison:
    if one is other:
        raise InferdexError(f"Both names mean {one['configuration']}. Name two different models.")
    pair = load_pairs(connection, one)[other["configuration"]]
    if pair["shared_tasks"]:
        one, other = sorted((one, other), key=lambda row: pair[f"cost_usd_{side_of(pair, row)}"])
    key = {column: pair[column] for column in ("workload", "model_a", "model_b")}
    return Comparison(one, other, pair, fetch_rows(connection, "cost_attribution", **key))


def describe_comparisons(comparisons: list[Comparison]) -> str:
    paragraphs = [
        "\n  ".join(_paired(each) if each.pair["shared_tasks"] else _unpaired(each))
        for each in comparisons
    ]
    notes = [cost_notes([each.cheaper, each.dearer]) for each in comparisons]
    everywhere = [note for note in notes[0] if all(note in each for each in notes)]
    for i, own in enumerate(notes):
        paragraphs[i] += "".join(f"\n  {note}" for note in own if note not in everywhere)
    return "\n\n".join(filter(None, [*paragraphs, "\n".join(everywhere)]))


def _unpaired(comparison: Comparison) -> Iterator[str]:
    pair = comparison.pair
    yield f"{pair['workload']}: they cannot be compared on the same tasks ({pair['reason']})."
    for row in (comparison.cheaper, comparison.dearer):
        if row["cost_usd"] is not None:
            line = f"{row['configuration']} averages {dollars(row['cost_usd'])}"
            line += f" over its own {counted(row['units'], row['unit'])}"
            if row["cost_usd_high"] is not None:
                line += f" (95%: {dollars(row['cost_usd_low'])} to {dollars(row['cost_usd_high'])})"
            yield f"{line}."


def _paired(comparison: Comparison) -> Iterator[str]:
    pair = comparison.pair
    cheaper, dearer = comparison.cheaper["configuration"], comparison.dearer["configuration"]
    low, high = comparison.of("cost_usd")
    tasks = counted(pair["shared_tasks"], "shared task")
    if low == high:
        yield f"{pair['workload']}: both cost {dollars(low)} per task, on {tasks}."
    else:
        yield (
            f"{pair['workload']}: {cheaper} is cheaper than {dearer}, at {dollars(low)} per task "
            f"against {dollars(high)}, on {tasks}."
        )
        if low:
            yield f"{dearer} costs {high / low:,.2f} times as much{_ratio_interval(comparison)}."
        yield how_sure(chance_cheaper(pair, comparison.cheaper))
        listed = comparison.of("listed_usd_per_mtok")
        if None not in listed and listed[0] > listed[1]:
            yield (
                f"This is a price reversal: {dearer} is listed cheaper, at {dollars(listed[1])} "
                f"against {dollars(listed[0])} for a million tokens in and a million out."
            )
        yield _why(comparison)
    yield _accuracy(comparison)
    dropped = zip(comparison.of("dropped_tasks"), (cheaper, dearer), strict=True)
    if parts := [f"{counted(count, 'task')} of {name}" for count, name in dropped if count]:
        yield f"Left out, as one side has no cost for them: {' and '.join(parts)}."


def _ratio_interval(comparison: Comparison) -> str:
    ends = comparison.pair["cost_ratio_low"], comparison.pair["cost_ratio_high"]
    if not all(ends):
        return ""
    if side_of(comparison.pair, comparison.cheaper) == "a":
        ends = 1 / ends[1], 1 / ends[0]
    return f" (95%: {ends[0]:,.2f} to {ends[1]:,.2f})"


def _why(comparison: Comparison) -> str:
    if all(row["factor"] == "unsplit" for row in comparison.factors):
        return "The gap cannot be split into causes without token counts for both."
    sign = 1 if side_of(comparison.pair, comparison.dearer) == "a" else -1
    parts: dict[str, float] = {}
    for row in sorted(comparison.factors, key=lambda row: -abs(row["usd_per_task"])):
        words = FACTOR_WORDS.get(row["factor"], row["factor"].replace("_", " "))
        if row["share_of_movement"] < NOTABLE_SHARE:
            words = "the rest"
        parts[words] = parts.get(words, 0) + sign * row["usd_per_task"]
    signed = (
        f"{words} {'+' if usd > 0 else '-'}{dollars(usd)}"
        for words, usd in parts.items()
        if round(usd, 12)
    )
    return f"Why {comparison.dearer['configuration']} costs more per task: {', '.join(signed)}."


def _accuracy(comparison: Comparison) -> str:
    pair, scores = comparison.pair, comparison.of("accuracy")
    if None in scores:
        return "Accuracy cannot be compared: no shared task has a score for both."
    line = (
        f"Accuracy: {comparison.cheaper['configuration']} {scores[0]:.1%}, "
        f"{comparison.dearer['configuration']} {scores[1]:.1%}"
    )
    if pair["accuracy_gap_low"] is None or scores[0] == scores[1]:
        return f"{line}."
    is_noise = pair["accuracy_gap_low"] <= 0 <= pair["accuracy_gap_high"]
    return f"{line}; the difference {'could be' if is_noise else 'is more than'} noise."
