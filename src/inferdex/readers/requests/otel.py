"""OpenTelemetry GenAI spans, as OTLP JSON or as the SDK's console exporter prints them."""

import base64
import binascii
from collections.abc import Iterator

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import (
    Json,
    Shape,
    child,
    children,
    first_of,
    fraction,
    label,
    moment,
    pick,
    text,
)
from inferdex.readers.requests.traces import Grade, Span, has_usage, innermost_calls
from inferdex.readers.requests.usage import GETTERS, as_reading

SPELLINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "gen_ai.usage.": {
        "prompt": ("input_tokens", "prompt_tokens"),
        "output": ("output_tokens", "completion_tokens"),
        "cached": (
            *("cache_read.input_tokens", "cache_read_input_tokens", "input_tokens.cached"),
            *("details.cache_read_tokens", "details.cache_read_input_tokens"),
        ),
        "written": (
            *("cache_creation.input_tokens", "cache_creation_input_tokens"),
            *("cache_write.input_tokens", "details.cache_write_tokens"),
            "details.cache_creation_input_tokens",
        ),
        "reasoning": (
            *("reasoning.output_tokens", "reasoning_tokens", "details.reasoning_tokens"),
            "details.thoughts_tokens",
        ),
        "total": ("total_tokens",),
    },
    "ai.usage.": {
        "prompt": ("inputTokens", "promptTokens"),
        "output": ("outputTokens", "completionTokens"),
        "cached": ("cachedInputTokens", "inputTokenDetails.cacheReadTokens"),
        "written": ("inputTokenDetails.cacheWriteTokens",),
        "reasoning": ("reasoningTokens",),
        "total": ("totalTokens",),
    },
    "llm.token_count.": {
        "prompt": ("prompt",),
        "output": ("completion",),
        "cached": ("prompt_details.cache_read",),
        "written": ("prompt_details.cache_write",),
        "reasoning": ("completion_details.reasoning",),
        "total": ("total",),
    },
}
USAGE: Shape = {
    prefix + name: column
    for prefix, columns in SPELLINGS.items()
    for column, names in columns.items()
    for name in names
}
MODEL = ("gen_ai.response.model", "gen_ai.request.model", "ai.model.id", "llm.model_name")
MODEL_CALLS = ("chat", "text_completion", "generate_content", "embeddings")
# The provider attribute names the protocol, so `openai` and `anthropic` may be anyone's host.
SELLERS = {
    "aws.bedrock": "bedrock",
    "azure.ai.openai": "azure",
    "az.ai.openai": "azure",
    "gcp.vertex_ai": "vertex_ai",
    "x_ai": "xai",
    "mistral_ai": "mistral",
    **{name: name for name in ("vertex_ai", "groq", "deepseek", "perplexity", "openrouter")},
}


def read(file: InputFile, options: ReadOptions) -> Reading:
    spans = records.translated(records.read_records(file), file.name, _spans)
    return as_reading(innermost_calls(spans))


def _spans(record: Json, line: int) -> Iterator[Span | Grade]:
    if "attributes" in record:
        yield from _span(record, line)
    for resource in children(record, "resourceSpans") + children(record, "resource_spans"):
        for scope in children(resource, "scopeSpans") + children(resource, "scope_spans"):
            for span in children(scope, "spans"):
                yield from _span(span, line)


def _span(span: Json, line: int) -> Iterator[Span | Grade]:
    names = {**child(span, "context"), **span}
    trace = _hex(first_of(text, names, "traceId", "trace_id"))
    attributes = _attributes(span)
    for graded in (attributes, *map(_attributes, children(span, "events"))):
        if name := label(graded, "gen_ai.evaluation.name"):
            yield Grade(trace, name, fraction(graded, "gen_ai.evaluation.score.value"))
    yield Span(
        trace,
        _hex(first_of(text, names, "spanId", "span_id")),
        _hex(first_of(text, names, "parentSpanId", "parent_span_id", "parent_id")),
        _call(span, attributes, line),
    )


def _call(span: Json, attributes: Json, line: int) -> Json | None:
    usage = pick(attributes, USAGE, GETTERS, {})
    operation = label(attributes, "gen_ai.operation.name")
    if not has_usage(usage) and (operation not in MODEL_CALLS or "error.type" in attributes):
        return None
    if operation == "embeddings":
        usage.setdefault("output", 0)
    reasons = attributes.get("gen_ai.response.finish_reasons")
    protocol = first_of(label, attributes, "gen_ai.provider.name", "gen_ai.system")
    return {
        **usage,
        "request_id": text(attributes, "gen_ai.response.id"),
        "timestamp": first_of(
            moment, span, "startTimeUnixNano", "start_time_unix_nano", "start_time"
        ),
        "model": first_of(text, attributes, *MODEL),
        "provider": SELLERS.get(protocol or ""),
        "service_tier": first_of(
            label, attributes, "openai.response.service_tier", "gen_ai.openai.response.service_tier"
        ),
        "finish_reason": label({"": reasons[0]}, "") if reasons and type(reasons) is list else None,
        # An agent's span with no call inside it is the only record of however many it made.
        "calls": 1 if operation is None or operation in MODEL_CALLS else None,
        "file_line": line,
    }


def _attributes(holder: Json) -> Json:
    if not isinstance(holder.get("attributes"), list):
        return child(holder, "attributes")
    pairs = children(holder, "attributes")
    return {str(pair.get("key")): _plain(child(pair, "value")) for pair in pairs}


def _plain(value: Json) -> object:
    """OTLP wraps each value in an object whose one key names its type."""
    if items := children(child(value, "arrayValue") or child(value, "array_value"), "values"):
        return [next(iter(item.values()), None) for item in items]
    return next(iter(value.values()), None)


def _hex(identifier: str | None) -> str | None:
    """Ids are hexadecimal in OTLP JSON, base64 in protobuf's own JSON, and `0x...` in print."""
    if identifier and identifier.endswith("="):
        try:
            return base64.b64decode(identifier).hex()
        except (binascii.Error, ValueError):
            return identifier
    return identifier and identifier.removeprefix("0x").lower()


def _recognises(file: InputFile) -> bool:
    is_otlp = records.marked_by(rb'"(resourceSpans|resource_spans)"\s*:')
    is_printed = records.marked_by(rb'"span_?[iI]d"\s*:', rb'"attributes"\s*:', rb'"kind"\s*:')
    return is_otlp(file) or is_printed(file)


FORMAT = Format(
    name="otel", description="OpenTelemetry GenAI spans, as JSON", recognises=_recognises, read=read
)
