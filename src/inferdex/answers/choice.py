"""The cheapest configuration of a workload that meets a bar, and whether its lead is real."""

from collections.abc import Iterator
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from inferdex.answers.configurations import (
    Row,
    chance_cheaper,
    cost_notes,
    how_sure,
    load_configurations,
    load_pairs,
)
from inferdex.errors import InferdexError
from inferdex.output import table_lines
from inferdex.wording import counted, dollars

RUNNERS_UP = 4
CHOICE_COLUMNS = [
    *("workload", "configuration", "unit", "units"),
    *("cost_usd", "cost_usd_low", "cost_usd_high"),
    *("accuracy", "accuracy_low", "accuracy_high"),
    *("usd_per_correct", "is_pareto", "p_first_is_cheaper"),
]


@dataclass(frozen=True)
class Bar:
    min_accuracy: float | None = None
    budget_usd: float | None = None

    # Means carry rounding error, which must not fail a configuration that is exactly at the bar.
    def is_accurate(self, row: Row) -> bool:
        return self.min_accuracy is None or (
            row["accuracy"] is not None and row["accuracy"] >= self.min_accuracy - 1e-9
        )

    def is_affordable(self, row: Row) -> bool:
        return self.budget_usd is None or row["cost_usd"] <= self.budget_usd * (1 + 1e-9)


@dataclass(frozen=True)
class Choice:
    """Rows of `workload_costs`. Those that meet the bar also have `p_first_is_cheaper`."""

    bar: Bar
    meeting: list[Row]
    candidates: list[Row]
    left_out: list[Row]

    @property
    def is_paired(self) -> bool:
        return self.candidates[0]["actual_rank"] is not None


def make_choice(connection: DuckDBPyConnection, workload: str | None, bar: Bar) -> Choice:
    rows = load_configurations(connection, workload)
    if len(workloads := sorted({row["workload"] for row in rows})) > 1:
        raise InferdexError(f"Name a --workload ({', '.join(workloads)}) or a --benchmark.")
    priced = [row for row in rows if row["cost_usd"] is not None]
    if not priced:
        reasons = "; ".join(sorted({row["unranked_reason"] for row in rows}))
        raise InferdexError(f"Nothing in {workloads[0]} has a cost: {reasons}.")
    # With nothing ranked, means of one unit are still a guide, and the answer says how rough.
    candidates = (
        [row for row in priced if row["actual_rank"]]
        or [row for row in priced if row["unit"] == "task"]
        or priced
    )
    if bar.min_accuracy is not None and all(row["accuracy"] is None for row in candidates):
        raise InferdexError(f"{workloads[0]} has no scores, so --min-accuracy cannot be checked.")
    left_out = [row for row in rows if row not in candidates]
    candidates.sort(key=lambda r: (r["actual_rank"] or 0, r["cost_usd"], -(r["accuracy"] or 0)))
    meeting = [row for row in candidates if bar.is_accurate(row) and bar.is_affordable(row)]
    pairs = load_pairs(connection, meeting[0]) if meeting else {}
    for row in meeting:
        pair = pairs.get(row["configuration"])
        row["p_first_is_cheaper"] = chance_cheaper(pair, meeting[0]) if pair else None
    return Choice(bar, meeting, candidates, left_out)


def describe_choice(choice: Choice) -> str:
    lines = list(_winner(choice) if choice.meeting else _no_winner(choice))
    if not choice.is_paired:
        lines.append(
            f"These are not the same tasks ({choice.candidates[0]['unranked_reason']}), "
            "so a gap may come from the work and not from the model."
        )
    ungraded = [row for row in choice.candidates if row["accuracy"] is None]
    if ungraded and choice.bar.min_accuracy is not None:
        lines.append(f"Left out, as they have no scores: {_names(ungraded)}.")
    if choice.left_out:
        first = choice.left_out[0]
        lines.append(f"Left out: {first['configuration']} ({first['unranked_reason']})")
        others = len(choice.left_out) - 1
        lines[-1] += f" and {others} more; see `workload_costs.unranked_reason`." if others else "."
    return "\n".join(
        [*lines, *cost_notes(choice.meeting[: 1 + RUNNERS_UP] or choice.candidates[:1])]
    )


def _names(rows: list[Row]) -> str:
    return ", ".join(row["configuration"] for row in rows)


def _figures(row: Row) -> str:
    accuracy = "" if row["accuracy"] is None else f" and {row['accuracy']:.1%} accuracy"
    return f"{row['configuration']}, at {dollars(row['cost_usd'])} per {row['unit']}{accuracy}"


def _most_accurate(rows: list[Row]) -> Row | None:
    graded = [row for row in rows if row["accuracy"] is not None]
    return max(graded, key=lambda row: row["accuracy"], default=None)


def _no_winner(choice: Choice) -> Iterator[str]:
    bar, candidates = choice.bar, choice.candidates
    yield f"{candidates[0]['workload']}: no configuration meets the bar."
    affordable = list(filter(bar.is_affordable, candidates))
    if best := _most_accurate(affordable):
        within = "" if bar.budget_usd is None else " within the budget"
        yield f"The most accurate{within} is {_figures(best)}."
    if accurate := list(filter(bar.is_accurate, candidates)):
        enough = "" if bar.min_accuracy is None else " that is accurate enough"
        yield f"The cheapest{enough} is {_figures(accurate[0])}."
    elif not affordable:
        yield f"The cheapest is {_figures(candidates[0])}."


def _winner(choice: Choice) -> Iterator[str]:
    bar, (first, *others) = choice.bar, choice.meeting
    verdict = "choose" if choice.is_paired else "the lowest mean cost is that of"
    yield (
        f"{first['workload']}: {verdict} {_figures(first)}, "
        f"measured on {counted(first['units'], first['unit'])}."
    )
    if not others:
        is_alone = len(choice.candidates) == 1
        yield f"No other configuration {'can be compared' if is_alone else 'meets the bar'}."
    elif first["cost_usd"] == others[0]["cost_usd"]:
        yield f"{others[0]['configuration']} costs the same."
    elif choice.is_paired:
        closest = min(others, key=lambda row: row["p_first_is_cheaper"] or 0)
        yield f"Its closest rival is {closest['configuration']}. " + how_sure(
            closest["p_first_is_cheaper"]
        )
    if bar.min_accuracy and (first["accuracy_low"] or 0) < bar.min_accuracy:
        yield _doubt_about_accuracy(choice, bar.min_accuracy)
    if bar.budget_usd is not None:
        if (first["cost_usd_high"] or 0) > bar.budget_usd:
            yield f"It may exceed the budget: its cost could be {dollars(first['cost_usd_high'])}."
        if (best := _most_accurate(choice.meeting)) and best is not first:
            yield f"The most accurate within the budget is {_figures(best)}."
    if others:
        heading = ["configuration", f"per {first['unit']}", "accuracy", "per correct answer"]
        shown = map(_table_row, choice.meeting[: 1 + RUNNERS_UP])
        yield from ["", *table_lines(heading, list(shown)), ""]


def _doubt_about_accuracy(choice: Choice, bar: float) -> str:
    low = choice.meeting[0]["accuracy_low"]
    doubt = "too few tasks were graded" if low is None else f"its accuracy could be {low:.1%}"
    safe = [row for row in choice.meeting if (row["accuracy_low"] or 0) >= bar]
    advice = f" The cheapest that surely meets it is {_figures(safe[0])}." if safe else ""
    return f"It may miss the bar on new tasks: {doubt}.{advice}"


def _table_row(row: Row) -> list[str]:
    accuracy, per_correct = row["accuracy"], row["usd_per_correct"]
    return [
        row["configuration"],
        dollars(row["cost_usd"]),
        "unknown" if accuracy is None else f"{accuracy:.1%}",
        "" if per_correct is None else dollars(per_correct),
    ]
