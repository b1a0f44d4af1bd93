"""Claude Code's session transcripts, and its `stream-json` output."""

from collections.abc import Iterator

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Skipped
from inferdex.readers.requests import records
from inferdex.readers.requests.anthropic import HOSTS_BY_ID_PREFIX, side_calls
from inferdex.readers.requests.fields import Json, child, first_of, label, loose_child, moment, text
from inferdex.readers.requests.usage import as_reading, usage_of

NO_CALL = "<synthetic>"  # The model named on messages that Claude Code writes itself.


def read(file: InputFile, options: ReadOptions) -> Reading:
    return as_reading(_fullest(file))


def _fullest(file: InputFile) -> Iterator[Json | Skipped]:
    """A message is logged once per content block, each time with the usage so far."""
    calls: dict[str, Json] = {}
    for item in records.translated(records.read_records(file), file.name, _calls):
        if isinstance(item, Skipped) or item["request_id"] is None:
            yield item
        elif _fullness(item) > _fullness(calls.setdefault(item["request_id"], item)):
            calls[item["request_id"]] = item
    yield from calls.values()


def _fullness(call: Json) -> tuple[int, bool]:
    return call.get("output", -1), not call.get("usage_is_lower_bound")


def _calls(record: Json, line: int) -> Iterator[Json]:
    session = first_of(label, record, "sessionId", "session_id")
    if record.get("type") == "progress":  # A copy of a subagent's message.
        record = loose_child(loose_child(record, "data"), "message")
    if record.get("type") != "assistant":
        return
    message = child(record, "message")
    model, usage = text(message, "model"), child(message, "usage")
    if model == NO_CALL:
        return
    request_id = text(message, "id") or text(record, "requestId")
    hosts = (h for prefix, h in HOSTS_BY_ID_PREFIX.items() if (request_id or "").startswith(prefix))
    stop_reason = text(message, "stop_reason")
    call = {
        **usage_of(usage),
        "request_id": request_id,
        "timestamp": moment(record, "timestamp"),
        "model": model,
        "provider": next(hosts, None),
        "task": session,
        "calls": 1,
        "finish_reason": stop_reason,
        # Until a message has stopped, its output count is that of the stream's start.
        "usage_is_lower_bound": stop_reason is None,
        "file_line": line,
    }
    yield call
    yield from side_calls(usage, call)


FORMAT = Format(
    name="claude_code",
    description="Claude Code session transcripts",
    recognises=records.marked_by(
        rb'"(parentUuid|leafUuid|isSidechain|parent_tool_use_id|claude_code_version)"\s*:'
        rb'|"type"\s*:\s*"(file-history-snapshot|queue-operation)"'
        rb'|"type"\s*:\s*"assistant"[^\n]*"sessionId"\s*:'
    ),
    read=read,
)
