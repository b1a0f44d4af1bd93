"""What tracing formats share: spans that repeat their children's usage, and grades of traces."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from inferdex.readers.protocol import Skipped
from inferdex.readers.requests.fields import Json

REPEATED = Skipped("spans that repeat the usage of spans inside them", 1)
# Traces are also scored for toxicity and the like, which says nothing of success.
SUCCESS_SCORES = ("correctness", "correct", "accuracy", "reward", "success", "passed", "score")


@dataclass(frozen=True, slots=True)
class Span:
    trace: str | None
    id: str | None
    parent: str | None
    call: Json | None  # Null if the span has no usage and is no model call.


@dataclass(frozen=True, slots=True)
class Grade:
    trace: str | None
    name: str | None
    score: float | None


def innermost_calls(found: Iterable[Span | Grade | Skipped]) -> Iterator[Json | Skipped]:
    """The calls with no other call inside them. Each trace is a task."""
    parents: dict[tuple[str | None, str | None], str | None] = {}
    spans: list[tuple[Span, Json]] = []
    scores: dict[str | None, float] = {}
    for item in found:
        if isinstance(item, Skipped):
            yield item
        elif isinstance(item, Grade):
            if item.trace and item.score is not None and str(item.name).lower() in SUCCESS_SCORES:
                scores.setdefault(item.trace, item.score)
        else:
            parents[item.trace, item.id] = item.parent
            if item.call is not None:
                spans.append((item, item.call))

    holders = set()
    for span, call in spans:
        parent = span.parent if has_usage(call) else None
        while parent is not None and (span.trace, parent) not in holders:
            holders.add((span.trace, parent))
            parent = parents.get((span.trace, parent))
    measured = {(span.trace, span.id) for span, call in spans if has_usage(call)} - holders
    for span, call in spans:
        is_measured_above = not has_usage(call) and (span.trace, span.parent) in measured
        if (span.trace, span.id) in holders or is_measured_above:
            yield REPEATED
            continue
        own_id = span.id and f"{span.trace}:{span.id}"
        request_id = call.get("request_id") or own_id
        yield {
            **call,
            "request_id": request_id,
            "task": span.trace,
            "score": scores.get(span.trace),
        }


def has_usage(call: Json) -> bool:
    return any(call.get(name) for name in ("prompt", "input", "output"))
