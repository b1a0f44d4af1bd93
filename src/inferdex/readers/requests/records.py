"""The JSON objects in a log: JSON Lines, server-sent events, or documents and arrays."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from inferdex import limits
from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile, Skipped
from inferdex.readers.requests.fields import BadField, Json

T = TypeVar("T")
Record = tuple[int, Json]  # With the line on which it, or the document that holds it, starts.

UNFINISHED = Skipped("the last line is not whole; it may still be being written", 1)
EVENT_FIELDS = (b"data:", b"event:", b"id:", b"retry:", b":")
# JSON never has one object straight after another, so this only falls between documents.
BETWEEN_DOCUMENTS = re.compile(rb"\n\}(?=\s*\{)")


def opening(file: InputFile) -> bytes:
    return file.head.removeprefix(codecs.BOM_UTF8).lstrip()


def marked_by(*patterns: bytes) -> Callable[[InputFile], bool]:
    """Know a JSON log by patterns near its start. Keys quoted inside a text never match."""

    def recognises(file: InputFile) -> bool:
        head = opening(file)
        return head.startswith((b"{", b"[", *EVENT_FIELDS)) and all(
            re.search(pattern, head) for pattern in patterns
        )

    return recognises


def parse(data: bytes | str, name: str, line: int | None = None) -> Any:
    """Also accept what loggers write though JSON forbids it: NaN, and half of an emoji."""
    try:
        return limits.parse_json(data, name, line=line)
    except InputError as refusal:
        try:
            return json.loads(data)
        except (ValueError, RecursionError):
            raise refusal from None


def read_document(file: InputFile) -> Json:
    limits.require_document_size(file.path.stat().st_size, file.name)
    return require_object(parse(file.path.read_bytes(), file.name), file.name)


def require_object(value: Any, name: str, line: int | None = None) -> Json:
    if not isinstance(value, dict):
        raise InputError(name, "expected a JSON object", line=line)
    return value


def read_records(file: InputFile) -> Iterator[Record | Skipped]:
    if not opening(file):
        raise InputError(file.name, "the file is empty")
    if opening(file).startswith(EVENT_FIELDS):
        return parse_lines(_event_data(file), file.name)
    if is_json_lines(file):
        return parse_lines(limits.bounded_lines(file.path, file.name), file.name)
    return _documents(file)


def translated(
    records: Iterable[Record | Skipped], name: str, translate: Callable[[Json, int], Iterable[T]]
) -> Iterator[T | Skipped]:
    """What `translate` makes of each record and its line. Its complaints get that place."""
    for record in records:
        if isinstance(record, Skipped):
            yield record
            continue
        try:
            yield from translate(record[1], record[0])
        except BadField as error:
            raise InputError(name, str(error), line=record[0]) from None


def is_json_lines(file: InputFile) -> bool:
    """Whether the first line is a whole JSON value, with more lines after it."""
    with file.path.open("rb") as stream:
        first = stream.readline(limits.MAX_LINE_BYTES)
        while first.isspace():
            first = stream.readline(limits.MAX_LINE_BYTES)
        if not stream.read(limits.MIB).strip():
            return False
    try:
        parse(first, file.name)
    except InputError:
        return False
    return True


def parse_lines(lines: Iterable[tuple[int, bytes]], name: str) -> Iterator[Record | Skipped]:
    for number, line in lines:
        try:
            value = parse(line, name, number)
        except InputError:
            if line.endswith(b"\n"):
                raise
            yield UNFINISHED
        else:
            yield from _objects(value, name, number)


def _event_data(file: InputFile) -> Iterator[tuple[int, bytes]]:
    for number, line in limits.bounded_lines(file.path, file.name):
        field = line.removeprefix(codecs.BOM_UTF8).lstrip()
        if field.startswith(b"data:"):
            if field[5:].strip() not in (b"", b"[DONE]"):
                yield number, field[5:]
        elif not field.startswith(EVENT_FIELDS):
            yield number, field  # A whole body between streams, or else an error.


def _documents(file: InputFile) -> Iterator[Record]:
    limits.require_document_size(file.path.stat().st_size, file.name)
    data = file.path.read_bytes()
    start, line = 0, 1
    for end in [*(match.end() for match in BETWEEN_DOCUMENTS.finditer(data)), len(data)]:
        document = data[start:end]
        try:
            value = parse(document, file.name)
        except InputError as error:
            raise InputError(file.name, error.cause, line=line + (error.line or 1) - 1) from None
        blank_lines = document[: len(document) - len(document.lstrip())].count(b"\n")
        yield from _objects(value, file.name, line + blank_lines)
        start, line = end, line + document.count(b"\n")


def _objects(value: Any, name: str, line: int) -> Iterator[Record]:
    for item in value if isinstance(value, list) else [value]:
        yield line, require_object(item, name, line)
