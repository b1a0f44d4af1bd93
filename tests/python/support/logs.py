"""Reading usage logs without a workspace, and writing one invented call in each format."""

import json
from dataclasses import dataclass

import polars as pl

from inferdex.readers.protocol import InputFile, Notice, ReadOptions, Rows, Skipped
from inferdex.readers.registry import formats, recognise

CLASSES = ["fresh_input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"]
SECRET = "SECRET"  # Stands for every prompt and answer.
NOON = "2026-03-10T12:00:00Z"
NOON_UNIX = 1_773_144_000


@dataclass
class Log:
    format: str
    rows: pl.DataFrame
    skipped: dict
    notices: list

    @property
    def tokens(self):
        return self.rows.select(CLASSES).rows()

    @property
    def totals(self):
        return self.rows.select(CLASSES).sum().row(0)

    def __getitem__(self, column):
        return self.rows[column].to_list()


def read_log(path, format_name=None):
    file = InputFile(path, path.name)
    chosen = formats()[format_name] if format_name else recognise(file)
    items = list(chosen.read(file, ReadOptions()))
    frames = [item.frame for item in items if isinstance(item, Rows)]
    return Log(
        chosen.name,
        pl.concat(frames) if frames else pl.DataFrame(),
        {item.reason: item.count for item in items if isinstance(item, Skipped)},
        [item.text for item in items if isinstance(item, Notice)],
    )


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@dataclass(frozen=True)
class Call:
    """The truth, in disjoint counts."""

    number: int = 0
    fresh: int = 100
    read: int = 600
    write: int = 300
    visible: int = 30
    reasoning: int = 20

    @property
    def id(self):
        return f"call-{self.number:016}"

    @property
    def prompt(self):
        return self.fresh + self.read + self.write

    @property
    def output(self):
        return self.visible + self.reasoning

    @property
    def total(self):
        return self.prompt + self.output

    @property
    def tokens(self):
        return self.fresh, self.read, self.write, self.output


def chat(call, **fields):
    usage = {
        "prompt_tokens": call.prompt,
        "completion_tokens": call.output,
        "total_tokens": call.total,
        "prompt_tokens_details": {"cached_tokens": call.read, "cache_write_tokens": call.write},
        "completion_tokens_details": {"reasoning_tokens": call.reasoning},
    }
    choices = [{"message": {"content": SECRET}, "finish_reason": "stop"}]
    body = {"id": call.id, "object": "chat.completion", "created": NOON_UNIX, "model": "acme-1"}
    return body | {"choices": choices, "usage": usage} | fields


def chat_stream(call):
    chunk = chat(call, object="chat.completion.chunk")
    return [chunk | {"usage": None}, chunk | {"choices": []}]


def xai(call):
    body = chat(call)
    body["usage"]["completion_tokens"] = call.visible
    return body


def openai_response(call):
    usage = {
        "input_tokens": call.prompt,
        "output_tokens": call.output,
        "total_tokens": call.total,
        "input_tokens_details": {"cached_tokens": call.read, "cache_write_tokens": call.write},
    }
    output = [{"type": "message", "content": SECRET}]
    return {
        "id": call.id,
        "object": "response",
        "model": "acme-1",
        "output": output,
        "usage": usage,
    }


def response_stream(call):
    return [
        {"type": "response.created", "response": openai_response(call) | {"usage": None}},
        {"type": "response.output_text.delta", "delta": SECRET},
        {"type": "response.completed", "response": openai_response(call)},
    ]


def anthropic(call, **usage):
    counts = {
        "input_tokens": call.fresh,
        "cache_read_input_tokens": call.read,
        "cache_creation_input_tokens": call.write,
        "output_tokens": call.output,
    }
    message = {"id": call.id, "type": "message", "model": "acme-1", "content": [{"text": SECRET}]}
    return message | {"usage": counts | usage}


def anthropic_stream(call):
    delta = {"delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": call.output}}
    return [
        {"type": "message_start", "message": anthropic(call, output_tokens=1)},
        {"type": "content_block_delta", "delta": {"text": SECRET}},
        {"type": "message_delta", **delta},
        {"type": "message_stop"},
    ]


def gemini(call, finish="STOP"):
    usage = {
        "promptTokenCount": call.prompt,
        "cachedContentTokenCount": call.read,
        "candidatesTokenCount": call.visible,
        "thoughtsTokenCount": call.reasoning,
        "totalTokenCount": call.total,
    }
    candidate = {"content": {"role": "model", "parts": [{"text": SECRET}]}, "finishReason": finish}
    body = {"responseId": call.id, "modelVersion": "models/acme-1", "candidates": [candidate]}
    return body | {"usageMetadata": usage}


def gemini_stream(call):
    return [gemini(Call(call.number, visible=1), finish=None), gemini(call)]


def bedrock(call):
    usage = {
        "inputTokens": call.fresh,
        "cacheReadInputTokens": call.read,
        "cacheWriteInputTokens": call.write,
        "outputTokens": call.output,
        "totalTokens": call.total,
    }
    return {"output": {"message": {"content": SECRET}}, "stopReason": "end_turn", "usage": usage}


def bedrock_stream(call):
    return [
        {"messageStart": {"role": "assistant"}},
        {"contentBlockDelta": {"delta": {"text": SECRET}}},
        {"messageStop": {"stopReason": "end_turn"}},
        {"metadata": {"usage": bedrock(call)["usage"]}},
    ]


def claude_code(call):
    line = {"parentUuid": None, "type": "assistant", "sessionId": "s", "timestamp": NOON}
    return [
        line | {"message": anthropic(call, output_tokens=0)},
        line | {"message": anthropic(call)},
    ]


def codex(calls):
    yield {"type": "session_meta", "payload": {"id": "session", "instructions": SECRET}}
    yield {"type": "turn_context", "payload": {"model": "acme-1"}}
    total = {}
    for call in calls:
        last = {
            "input_tokens": call.prompt,
            "cached_input_tokens": call.read,
            "cache_write_input_tokens": call.write,
            "output_tokens": call.output,
        }
        total = {key: total.get(key, 0) + tokens for key, tokens in last.items()}
        info = {"total_token_usage": total, "last_token_usage": last}
        payload = {"type": "token_count", "info": info}
        yield from [{"timestamp": NOON, "type": "event_msg", "payload": payload}] * 2


def litellm_spend(call):
    return {
        "request_id": call.id,
        "call_type": "acompletion",
        "startTime": NOON,
        "model": "acme-1",
        "spend": 0.5,
        "cache_hit": "None",
        "messages": SECRET,
        "metadata": json.dumps({"usage_object": chat(call)["usage"]}),
    }


def otel(call):
    attributes = {
        "gen_ai.request.model": "acme-1",
        "gen_ai.input.messages": SECRET,
        "gen_ai.usage.input_tokens": call.prompt,
        "gen_ai.usage.cache_read.input_tokens": call.read,
        "gen_ai.usage.cache_creation.input_tokens": call.write,
        "gen_ai.usage.output_tokens": call.output,
    }
    pairs = [{"key": key, "value": {"stringValue": str(v)}} for key, v in attributes.items()]
    span = {"traceId": call.id, "startTimeUnixNano": str(NOON_UNIX * 10**9), "attributes": pairs}
    spans = [span | {"spanId": "a"}, span | {"spanId": "b", "parentSpanId": "a"}]
    return {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}


def langfuse(call):
    details = {
        "input": call.fresh,
        "input_cache_read": call.read,
        "input_cache_creation": call.write,
        "output": call.visible,
        "output_reasoning": call.reasoning,
        "total": call.total,
    }
    row = {"traceId": call.id, "model": "acme-1", "input": SECRET, "usageDetails": details}
    rows = [row | {"id": "a", "type": "AGENT"}, row | {"id": "b", "type": "GENERATION"}]
    return {"observations": rows}


def atif(calls):
    def step(call):
        metrics = {
            "prompt_tokens": call.prompt,
            "cached_tokens": call.read,
            "completion_tokens": call.output,
            "extra": {"cache_write_input_tokens": call.write},
        }
        return {"step_id": call.number + 1, "message": SECRET, "metrics": metrics}

    header = {"schema_version": "ATIF-v1.7", "session_id": "s", "agent": {"model_name": "acme-1"}}
    return [header | {"steps": [step(call) for call in calls]}]


def inspect_event(call, **fields):
    usage = {
        "input_tokens": call.fresh,
        "input_tokens_cache_read": call.read,
        "input_tokens_cache_write": call.write,
        "output_tokens": call.output,
        "total_tokens": call.total,
    }
    event = {"event": "model", "model": "openai/acme-1", "timestamp": NOON, "input": SECRET}
    return event | {"output": {"usage": usage}} | fields


def inspect_log(events, version="0.3.299", score="C"):
    spec = {"task": "quiz", "task_id": "t", "created": NOON, "packages": {"inspect_ai": version}}
    sample = {"id": 1, "epoch": 1, "events": events, "scores": {"match": {"value": score}}}
    return {"version": 2, "eval": spec, "samples": [sample]}


def _each(write):
    return lambda calls: [write(call) for call in calls]


def _all(write):
    return lambda calls: [record for call in calls for record in write(call)]


# By dialect: the format that reads it, and the records that hold some calls.
DIALECTS = {
    "chat": ("responses", _each(chat)),
    "wrapped": ("responses", _each(lambda call: {"timestamp": NOON, "response": chat(call)})),
    "xai": ("responses", _each(xai)),
    "openai_response": ("responses", _each(openai_response)),
    "anthropic": ("responses", _each(anthropic)),
    "gemini": ("responses", _each(gemini)),
    "bedrock": ("responses", _each(bedrock)),
    "chat_stream": ("responses", _all(chat_stream)),
    "response_stream": ("responses", _all(response_stream)),
    "anthropic_stream": ("responses", _all(anthropic_stream)),
    "gemini_stream": ("responses", _all(gemini_stream)),
    "bedrock_stream": ("responses", _all(bedrock_stream)),
    "claude_code": ("claude_code", _all(claude_code)),
    "codex": ("codex", lambda calls: list(codex(calls))),
    "litellm": ("litellm_logs", _each(litellm_spend)),
    "otel": ("otel", _each(otel)),
    "langfuse": ("langfuse", _each(langfuse)),
    "atif": ("atif", atif),
    "inspect": ("inspect", lambda calls: [inspect_log([inspect_event(call) for call in calls])]),
}
