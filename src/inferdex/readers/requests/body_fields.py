"""Where a provider's response sits in a record, and which of its fields are read."""

import re
from collections.abc import Iterator
from typing import Any

import orjson
import polars as pl

from inferdex.readers.requests import usage
from inferdex.readers.requests.fields import (
    BadField,
    Getter,
    Json,
    Shape,
    count,
    fraction,
    label,
    loose_child,
    moment,
    number,
    pick,
    text,
)

Path = tuple[str, ...]

CHUNK = "chat.completion.chunk"
OBJECTS = (CHUNK, "chat.completion", "text_completion", "response", "response.compaction")
# Keys under which loggers, batch results and stream events hold a response.
HOLDERS = (
    *("response", "body", "event", "data", "chunk", "chunks", "events", "message", "result"),
    *("completion", "payload", "output", "outputBodyJson", "response_body", "metadata"),
)
BEDROCK_EVENTS = ("messageStart", "messageStop")
MAX_WRAPPERS = 4


def _in_both_cases(shape: Shape) -> Shape:
    """Google's API writes camelCase, and its Python SDK snake_case."""
    return {
        spelling: part if isinstance(part, str | list) else _in_both_cases(part)
        for key, part in shape.items()
        for spelling in (key, re.sub("([A-Z])", r"_\1", key).lower())
    }


GEMINI: Shape = {
    "responseId": "request_id",
    "modelVersion": "model",
    "createTime": "created",
    "usageMetadata": {
        "promptTokenCount": "gemini_prompt",
        "cachedContentTokenCount": "cached",
        "toolUsePromptTokenCount": "tool_prompt",
        "candidatesTokenCount": "output",
        "thoughtsTokenCount": "thoughts",
        "totalTokenCount": "total",
        "serviceTier": "service_tier",
        "trafficType": "traffic_type",
    },
}
BODY: Shape = {
    "id": "request_id",
    "object": "object",
    "type": "type",
    "model": "model",
    "created": "created",
    "created_at": "created",
    "service_tier": "service_tier",
    "usage": {**usage.USAGE, "iterations": "iterations", "cacheDetails": "cache_details"},
    "choices": [{"finish_reason": "finish_reason"}],
    "stop_reason": "finish_reason",
    "delta": {"stop_reason": "finish_reason"},
    "incomplete_details": {"reason": "finish_reason"},
    "reasoning": {"effort": "effort"},
    "stopReason": "bedrock_stop",
    "serviceTier": {"type": "service_tier"},
    "ResponseMetadata": {"RequestId": "request_id", "HTTPHeaders": {"date": "created"}},
    "candidates": [
        {
            "finishReason": "finish_reason",
            "finish_reason": "finish_reason",
            "content": {"role": "candidate_role"},
        }
    ],
    **_in_both_cases(GEMINI),
}
# A logger's own fields, at the top of the record. It may use these names for other things.
WRAPPER: Shape = {
    **dict.fromkeys(("timestamp", "@timestamp", "time", "ts", "start_time"), "timestamp"),
    **dict.fromkeys(("created_at", "logged_at"), "timestamp"),
    **dict.fromkeys(("request_id", "requestId"), "logged_id"),
    **dict.fromkeys(("model", "modelId", "model_id"), "logged_model"),
    **dict.fromkeys(("conversation", "conversation_id", "session_id", "trace_id"), "conversation"),
    **{name: name for name in ("provider", "workload", "task", "trial", "label", "score")},
    **{name: name for name in ("role", "effort", "custom_id")},
}
REQUEST: Shape = {"model": "logged_model", "modelId": "logged_model", "reasoning_effort": "effort"}


def json_text(parent: Json, key: str) -> str:
    try:
        return orjson.dumps(parent[key]).decode()
    except orjson.JSONEncodeError:
        raise BadField(key, "a list of token counts") from None


GETTERS: dict[str, Getter] = {
    **usage.GETTERS,
    **dict.fromkeys(("request_id", "model", "finish_reason", "bedrock_stop"), text),
    **dict.fromkeys(("object", "type", "event", "traffic_type", "candidate_role"), label),
    **dict.fromkeys(("logged_id", "logged_model", "conversation", "custom_id"), label),
    **dict.fromkeys(("provider", "workload", "task", "trial", "label", "role", "effort"), label),
    "gemini_prompt": count,
    **dict.fromkeys(("created", "timestamp"), moment),
    **dict.fromkeys(("iterations", "cache_details"), json_text),
    "score": fraction,
}
TYPES: dict[Getter, pl.DataType] = {
    count: pl.Int64(),
    number: pl.Float64(),
    fraction: pl.Float64(),
    moment: pl.Datetime("us"),
}
COLUMNS = pl.Schema(
    {name: TYPES.get(getter, pl.String()) for name, getter in GETTERS.items()}
    | {"file_line": pl.Int64()}
)


def find_bodies(holder: Json, path: Path = ()) -> list[tuple[Path, Json, Json]]:
    """The innermost responses and usage events, each with its path and what holds it."""
    found: list[tuple[Path, Json, Json]] = []
    if len(path) < MAX_WRAPPERS:
        for key in HOLDERS:
            if key in holder and not found:
                for inner in _objects(holder[key]):
                    found += [
                        (place, body, parent or holder)
                        for place, body, parent in find_bodies(inner, (*path, key))
                    ]
    if found:
        return found
    if _is_body(holder):
        return [(path, holder, {})]
    return [((*path, key), loose_child(holder, key), {}) for key in BEDROCK_EVENTS if key in holder]


def flatten(record: Json, line: int) -> Iterator[Json]:
    """Each response in a record, as a row of `COLUMNS`."""
    for path, body, parent in find_bodies(record):
        row = pick(body, BODY, GETTERS, {"file_line": line})
        if path:
            row["event"] = label(parent, "type") or path[-1]
        pick(record, WRAPPER, GETTERS, row)
        yield pick(loose_child(record, "request"), REQUEST, GETTERS, row)


def _objects(value: Any) -> list[Json]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict)]


def _is_body(value: Json) -> bool:
    return (
        isinstance(value.get("usage"), dict)
        or value.get("object") in OBJECTS
        or value.get("type") == "message_delta"
        or (value.get("type") == "message" and "model" in value)
        or any(
            key in value
            for key in ("usageMetadata", "usage_metadata", "modelVersion", "responseId")
        )
    )
