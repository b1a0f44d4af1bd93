"""The calls in one sample of an Inspect log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from inferdex.readers.protocol import Skipped
from inferdex.readers.requests.fields import (
    Json,
    Shape,
    child,
    children,
    label,
    moment,
    number,
    pick,
    text,
)
from inferdex.readers.requests.usage import GETTERS

FROM_CACHE = Skipped("answers from Inspect's own cache, which called no model", 1)
FAILED = Skipped("failed calls that used no tokens", 1)
USAGE: Shape = {
    "input_tokens": "input",
    "output_tokens": "output",
    "total_tokens": "total",
    "input_tokens_cache_read": "cache_read",
    "input_tokens_cache_write": "cache_write",
    "reasoning_tokens": "reasoning",
}
FIRST_WITH_DISJOINT_INPUT = (0, 3, 184)
GRADES = {"c": 1.0, "p": 0.5, "i": 0.0, "n": 0.0, "yes": 1.0, "no": 0.0, "true": 1.0, "false": 0.0}
SCORING = ("scorer", "scorers")
# In `anthropic/bedrock/NAME` and the like, the second part is the seller.
HOSTED = re.compile(
    r"(?:openai|anthropic|google|mistral)/(azure|bedrock|vertex)/|openai-api/(.+?)/"
)
# These answer with the snapshot that an alias stood for.
NAMING_SNAPSHOTS = ("openai", "anthropic", "google", "azure")


@dataclass(frozen=True)
class Run:
    """What a log's header says of all its samples."""

    id: str | None  # Shared by a retry's log, which copies the finished samples.
    task: str | None
    started_at: datetime | None
    is_old: bool
    redirected_model: str | None  # Sent to a base URL, and so to an unknown seller.

    @classmethod
    def of(cls, header: Json) -> "Run":
        spec = child(header, "eval")
        version = re.findall(r"\d+", text(child(spec, "packages"), "inspect_ai") or "")[:3]
        return cls(
            id=text(spec, "task_id") or text(spec, "run_id"),
            task=text(spec, "task"),
            started_at=moment(spec, "created"),
            is_old=bool(version) and tuple(map(int, version)) < FIRST_WITH_DISJOINT_INPUT,
            redirected_model=text(spec, "model") if spec.get("model_base_url") else None,
        )

    def call(self, name: str | None, usage: Json) -> Json:
        provider, model = _seller_and_model(name or "")
        call = pick(usage, USAGE, GETTERS, {})
        if call.get("cache_read") and not (name or "").startswith(("anthropic/", "bedrock/")):
            adds_up_without = call.get("total") == call.get("input", 0) + call.get("output", 0)
            if adds_up_without or (self.is_old and provider):
                call["prompt"] = call.get("input")
        call["model"] = model or None
        call["provider"] = None if name == self.redirected_model else provider
        call["workload"] = self.task
        return call

    def sums(self, holder: Json, scope: str) -> Iterator[Json]:
        """Totals by model, for a sample or a whole run that kept no events."""
        by_model = child(holder, "model_usage")
        for key in by_model:
            name = text({"model": key}, "model")
            yield self.call(name, child(by_model, key)) | {
                "request_id": f"inspect:{self.id}:{scope}:{name}",
                "timestamp": moment(holder, "started_at") or self.started_at,
            }


def sample_calls(run: Run, sample: Json) -> list[Json | Skipped]:
    task, epoch = text(sample, "id"), text(sample, "epoch")
    attempts = [*children(sample, "error_retries"), sample]
    events = [event for attempt in attempts for event in _model_events(attempt)]
    found = [
        _call(run, event, is_scoring, f"{task}:{epoch}", index)
        for index, (event, is_scoring) in enumerate(events)
    ] or list[Json | Skipped](run.sums(sample, f"{task}:{epoch}"))
    # Two runs both have an epoch 1, and those are two trials.
    shared = {"task": task, "trial": f"{epoch}@{run.id}", "score": _score(child(sample, "scores"))}
    calls = [call for call in found if isinstance(call, dict)]
    for call in calls:
        call.update(shared)
    if (limit := label(child(sample, "limit"), "type")) and (
        solving := [call for call in calls if call.get("role") != "grader"]
    ):
        solving[-1]["finish_reason"] = f"{limit}_limit"
    return found


def _model_events(holder: Json) -> Iterator[tuple[Json, bool]]:
    """Each model event, and whether a scorer made it. Older logs mark steps, newer ones spans."""
    scoring_spans: set[str | None] = set()
    in_scoring_step = False
    pending = children(holder, "events")[::-1]
    while pending:
        event = pending.pop()
        kind = event.get("event")
        if kind == "model":
            in_span = bool(scoring_spans) and label(event, "span_id") in scoring_spans
            yield event, in_scoring_step or in_span
        elif kind == "span_begin":
            is_inside = bool(scoring_spans) and label(event, "parent_id") in scoring_spans
            if is_inside or event.get("type") in SCORING:
                scoring_spans.add(label(event, "id") or "")
        elif kind == "step" and event.get("type") in SCORING:
            in_scoring_step = event.get("action") == "begin"
        elif kind in ("tool", "subtask") and isinstance(nested := event.get("events"), list):
            pending += [inner for inner in reversed(nested) if isinstance(inner, dict)]


def _call(run: Run, event: Json, is_scoring: bool, sample: str, index: int) -> Json | Skipped:
    output, config = child(event, "output"), child(event, "config")
    usage = child(output, "usage")
    if event.get("cache") == "read":
        return FROM_CACHE
    if not usage and (event.get("error") or output.get("error")):
        return FAILED
    call = run.call(text(event, "model"), usage)
    if call["provider"] in NAMING_SNAPSHOTS and (served := text(output, "model")):
        call["model"] = _seller_and_model(served)[1]
    time, choices = moment(event, "timestamp"), children(output, "choices")
    call.update(
        request_id=f"inspect:{run.id}:{sample}:{index}:{time and time.isoformat()}",
        timestamp=time,
        effort=label(config, "reasoning_effort") or label(config, "effort"),
        service_tier="batch" if config.get("batch") else None,
        finish_reason=label(choices[0], "stop_reason") if choices else None,
        role="grader" if is_scoring or event.get("role") == "grader" else "solver",
        calls=1,
        call_index=index,
    )
    return call


@lru_cache(maxsize=256)
def _seller_and_model(name: str) -> tuple[str | None, str]:
    if hosted := HOSTED.match(name):
        return hosted[1] or hosted[2], name[hosted.end() :]
    provider, slash, model = name.partition("/")
    return (provider, model) if slash else (None, name)


def _score(scores: Json) -> float | None:
    """The first scorer's grade. Of a dictionary of grades, the first is taken too."""
    if not scores:
        return None
    score, key = child(scores, next(iter(scores))), "value"
    if (parts := score.get(key)) and isinstance(parts, dict):
        score, key = parts, next(iter(parts))
    letter = (label(score, key) or "").lower()
    return GRADES[letter] if letter in GRADES else number(score, key)
