"""Langfuse's traces and observations, as its interface, API and batch exports give them."""

from collections import Counter
from collections.abc import Iterator

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import (
    Json,
    child,
    children,
    count,
    first_of,
    fraction,
    label,
    loose_child,
    moment,
    text,
)
from inferdex.readers.requests.traces import Grade, Span, has_usage, innermost_calls
from inferdex.readers.requests.usage import as_reading

MODEL_CALLS = ("GENERATION", "EMBEDDING")  # Agents and chains repeat their calls' usage.
MODEL = ("model", "providedModelName", "provided_model_name")
TOTALS = ("total", "total_tokens")
MAIN_COUNTS = {
    **dict.fromkeys(("input", "input_tokens", "prompt_tokens"), "input"),
    **dict.fromkeys(("output", "output_tokens", "completion_tokens"), "output"),
}


def read(file: InputFile, options: ReadOptions) -> Reading:
    spans = records.translated(records.read_records(file), file.name, _spans)
    return as_reading(innermost_calls(spans))


def _spans(record: Json, line: int) -> Iterator[Span | Grade]:
    """A record is an observation, a trace with its observations, or a page of either."""
    for entry in children(record, "data") if "data" in record else [record]:
        trace = child(entry, "trace") or entry
        for score in _embedded(trace, "scores"):
            yield Grade(text(score, "traceId"), label(score, "name"), fraction(score, "value"))
        for each in _embedded(entry, "observations") or _embedded(trace, "observations") or [entry]:
            yield Span(
                first_of(text, each, "traceId", "trace_id"),
                text(each, "id"),
                first_of(text, each, "parentObservationId", "parent_observation_id"),
                _call(each, line) if each.get("type") in MODEL_CALLS else None,
            )


def _embedded(holder: Json, key: str) -> list[Json]:
    """Lists of traces give only the ids of their observations and scores."""
    items = holder.get(key)
    if isinstance(items, list) and all(isinstance(item, str) for item in items):
        return []
    return children(holder, key)


def _call(observation: Json, line: int) -> Json | None:
    details = child(observation, "usageDetails") or child(observation, "usage_details")
    if not details and (older := child(observation, "usage")).get("unit") in (None, "TOKENS"):
        details = older
    usage, model = _usage(details), first_of(text, observation, *MODEL)
    if not has_usage(usage) and (model is None or observation.get("level") == "ERROR"):
        return None
    attributes = loose_child(loose_child(observation, "metadata"), "attributes")
    return {
        **usage,
        "request_id": label(attributes, "gen_ai.response.id"),
        "timestamp": first_of(moment, observation, "startTime", "start_time"),
        "model": model,
        "calls": 1,
        "file_line": line,
    }


def _usage(details: Json) -> Json:
    """The keys are free-form and meant to be disjoint; the total shows when they are not."""
    sums: Counter[str] = Counter()
    for key in details:
        if column := _column(key):
            sums[column] += count(details, key) or 0
    if not sums:
        return {}
    usage = {name: sums[name] for name in ("cache_read", "cache_write", "write_1h")}
    if first_of(count, details, *TOTALS) == sums["input"] + sums["output"]:
        usage |= {"prompt": sums["input"], "output": sums["output"]}
        reasoning = "reasoning"
    else:
        usage |= {"input": sums["input"] + sums["other_input"]}
        usage |= {"output": sums["output"] + sums["other_output"]}
        reasoning = "thoughts"
    usage["cache_write"] = max(sums["cache_write"], sums["write_5m"] + sums["write_1h"])
    return usage | ({reasoning: sums["thoughts"]} if "thoughts" in sums else {})


def _column(key: str) -> str | None:
    if key in MAIN_COUNTS:
        return MAIN_COUNTS[key]
    if "_1h" in key or "_5m" in key:
        return "write_1h" if "_1h" in key else "write_5m"
    if "cache" in key:
        return "cache_write" if "creation" in key or "write" in key else "cache_read"
    if "reasoning" in key or "thought" in key:
        return "thoughts"
    side = key.partition("_")[0]
    return f"other_{side}" if side in ("input", "output") else None


FORMAT = Format(
    name="langfuse",
    description="Langfuse traces and observations",
    recognises=records.marked_by(
        rb'"(parentObservationId|parent_observation_id|usageDetails|usage_details)"\s*:'
        rb'|"observations"\s*:\s*\[\s*\{'
    ),
    read=read,
    rank=45,  # Its metadata may quote spans and other loggers' fields.
)
