"""Codex CLI's session rollouts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions
from inferdex.readers.requests import records
from inferdex.readers.requests.fields import EPOCH, Json, child, count, label, made_id, moment, text
from inferdex.readers.requests.usage import as_reading

COLUMNS = {
    "input_tokens": "prompt",
    "cached_input_tokens": "cached",
    "cache_write_input_tokens": "written",
    "output_tokens": "output",
    "reasoning_output_tokens": "reasoning",
}


def read(file: InputFile, options: ReadOptions) -> Reading:
    return as_reading(records.translated(records.read_records(file), file.name, Session().calls))


@dataclass
class Session:
    """What a rollout has said so far. A fork's rollout opens with a replay of its parent's."""

    id: str | None = None
    parent: str | None = None
    ancestor: str | None = None  # The first session of the line of forks.
    provider: str | None = None
    turn: str | None = None
    model: str | None = None
    effort: str | None = None
    total: Json | None = None

    def calls(self, record: Json, line: int) -> Iterator[Json]:
        kind = record.get("type")
        if kind not in ("session_meta", "turn_context", "event_msg"):
            return
        payload = child(record, "payload")
        if kind == "session_meta":
            if self.id is None:
                self.id, self.parent = text(payload, "id"), text(payload, "forked_from_id")
                self.provider = text(payload, "model_provider")
            self.ancestor = text(payload, "forked_from_id") or text(payload, "id")
        elif kind == "turn_context":
            self.model, self.effort = text(payload, "model"), label(payload, "effort")
            self.turn = label(payload, "turn_id") or self.turn
        elif payload.get("type") == "task_started":
            self.turn = label(payload, "turn_id")
        elif payload.get("type") == "token_count" and (info := child(payload, "info")):
            yield from self._new_call(info, moment(record, "timestamp"), line)

    def _new_call(self, info: Json, time: datetime | None, line: int) -> Iterator[Json]:
        total, before = _counts(child(info, "total_token_usage")), self.total or {}
        if total and total == before:  # The event is sent again, as when rate limits change.
            return
        self.total = total
        last = _counts(child(info, "last_token_usage")) or {
            name: max(tokens - before.get(name, 0), 0) for name, tokens in total.items()
        }
        if not any(last.values()):
            return
        # A replay keeps the turn's id and the running totals, but has the fork's time.
        turn_start, session_start = _minted_at(self.turn), _minted_at(self.id)
        is_replay = self.parent and turn_start and session_start and turn_start < session_start
        scope = self.turn if turn_start else self.ancestor
        facts = (scope, total.get("prompt"), total.get("output"))
        yield {
            **last,
            "request_id": made_id("codex", *facts) if scope and total else None,
            "timestamp": turn_start if is_replay else time,
            "model": self.model,
            "provider": self.provider,
            "effort": self.effort,
            "task": self.parent if is_replay else self.id,
            "calls": 1,
            "file_line": line,
        }


def _counts(usage: Json) -> Json:
    counts = {column: count(usage, key) for key, column in COLUMNS.items()}
    return {column: tokens for column, tokens in counts.items() if tokens is not None}


def _minted_at(identifier: str | None) -> datetime | None:
    """A version 7 UUID opens with the Unix time in milliseconds."""
    try:
        uuid = UUID(identifier or "")
        return EPOCH + timedelta(milliseconds=uuid.int >> 80) if uuid.version == 7 else None
    except (ValueError, OverflowError):
        return None


FORMAT = Format(
    name="codex",
    description="Codex CLI session rollouts",
    recognises=records.marked_by(
        rb'"type"\s*:\s*"(session_meta|turn_context|event_msg)"', rb'"payload"\s*:'
    ),
    read=read,
)
