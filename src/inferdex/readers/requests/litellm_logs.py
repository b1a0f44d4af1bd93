"""LiteLLM's standard logging payloads, and its proxy's spend logs."""

from collections.abc import Iterator
from functools import partial

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Skipped
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import (
    Json,
    child,
    children,
    count,
    first_of,
    label,
    loose_child,
    moment,
    text,
)
from inferdex.readers.requests.usage import as_reading, usage_of

CACHE_HIT = Skipped("answers from LiteLLM's own cache, which called no model", 1)
FAILED = Skipped("failed calls that used no tokens", 1)


def read(file: InputFile, options: ReadOptions) -> Reading:
    calls = partial(_calls, file.name)
    return as_reading(records.translated(records.read_records(file), file.name, calls))


def _calls(name: str, record: Json, line: int) -> Iterator[Json | Skipped]:
    """A record is one call, or a page of them from the proxy's API."""
    for entry in children(record, "data") if "data" in record else [record]:
        if isinstance(entry.get("metadata"), str):  # As the proxy's database stores it.
            entry = {**entry, "metadata": records.parse(entry["metadata"] or "{}", name, line)}
        yield _call(entry, line)


def _call(entry: Json, line: int) -> Json | Skipped:
    request_id = first_of(text, entry, "request_id", "id")
    if entry.get("cache_hit") in (True, "True", "true") or "_cache_hit" in (request_id or ""):
        return CACHE_HIT
    metadata, response = child(entry, "metadata"), loose_child(entry, "response")
    usage = usage_of(
        child(metadata, "usage_object")
        or loose_child(response, "usage")
        or child(metadata, "additional_usage_values")
    )
    if "input" not in usage:
        usage.setdefault("prompt", count(entry, "prompt_tokens"))
    usage.setdefault("output", count(entry, "completion_tokens"))
    if "failure" in (entry.get("status"), metadata.get("status")) and not usage["output"]:
        return FAILED
    route, model = text(entry, "custom_llm_provider"), text(entry, "model")
    # The route `openai` serves any host that speaks OpenAI's protocol.
    is_other_host = route == "openai" and "api.openai.com" not in (
        text(entry, "api_base") or "api.openai.com"
    )
    choices = children(response, "choices")
    return {
        **usage,
        "request_id": request_id,
        "timestamp": moment(entry, "startTime"),
        "model": model and model.removeprefix(f"{route}/"),
        "provider": None if is_other_host else route,
        "effort": label(loose_child(entry, "model_parameters"), "reasoning_effort"),
        "service_tier": label(response, "service_tier") or usage.get("service_tier"),
        "finish_reason": label(choices[0], "finish_reason") if choices else None,
        "label": first_of(label, metadata, "user_api_key_team_alias", "user_api_key_alias"),
        "calls": 1,
        "file_line": line,
    }


FORMAT = Format(
    name="litellm_logs",
    description="LiteLLM's logging payloads and spend logs",
    recognises=records.marked_by(rb'"call_type"\s*:', rb'"(startTime|response_cost|spend)"\s*:'),
    read=read,
)
