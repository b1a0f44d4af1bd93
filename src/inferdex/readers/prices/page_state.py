"""The JSON state that a Next.js page carries in its scripts. The scripts are never run."""

import re
from collections.abc import Iterator
from typing import Any

from inferdex.limits import parse_json

_SCRIPT_OPENING = re.compile(rb"<script\b([^<>]*)>\s*", re.IGNORECASE)
_SCRIPT_CLOSING = re.compile(rb"</script", re.IGNORECASE)
_CHUNK_OPENING = b"self.__next_f.push("
# A row of the streamed state is `ID:JSON` and a newline, or `ID:TLENGTH,` and that much text.
_ROW_OPENING = re.compile(rb"([0-9a-f]{0,8}):(?:T([0-9a-f]{1,8}),)?")
_REFERENCE = re.compile(r"\$([0-9a-f]{1,8})((?::[^:]+)*)")
_ELEMENT_PROPS = 3  # A page element is `["$", type, key, props]`.

State = dict[str, Any]  # JSON documents, by the id that other documents refer to them with.


def read_state(page: bytes, name: str) -> State:
    state: State = {}
    chunks: list[str] = []
    for attributes, script in _scripts(page):
        if b"__NEXT_DATA__" in attributes:
            state["__NEXT_DATA__"] = parse_json(script, name)
        elif script.startswith(_CHUNK_OPENING):
            argument = script.removeprefix(_CHUNK_OPENING).rstrip(b"; \t\r\n").removesuffix(b")")
            match parse_json(argument, name):
                case [1, str(chunk)]:
                    chunks.append(chunk)
    return state | dict(_rows("".join(chunks).encode(), name))


def objects(state: State) -> Iterator[dict[str, Any]]:
    """Every JSON object in document order, with the values that it refers to filled in."""
    waiting = list(reversed(state.values()))
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield {key: _resolved(field, state) for key, field in value.items()}
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))


def _scripts(page: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each script's attributes and body. One that the file's end cuts short is given as it is."""
    position = 0
    while opening := _SCRIPT_OPENING.search(page, position):
        closing = _SCRIPT_CLOSING.search(page, opening.end())
        position = closing.start() if closing else len(page)
        yield opening[1], page[opening.end() : position]


def _rows(stream: bytes, name: str) -> Iterator[tuple[str, Any]]:
    position = 0
    while position < len(stream):
        opening = _ROW_OPENING.match(stream, position)
        if opening and opening[2]:
            position = opening.end() + int(opening[2], 16)
            continue
        position = stream.find(b"\n", position) + 1 or len(stream)
        if opening and stream.startswith((b"[", b"{"), opening.end()):
            yield opening[1].decode(), parse_json(stream[opening.end() : position], name)


def _resolved(value: Any, state: State) -> Any:
    """A repeated value is written as `$ID:path`, and an absent one as `$undefined`."""
    if not isinstance(value, str) or not value.startswith("$"):
        return value
    if not (reference := _REFERENCE.fullmatch(value)):
        return None
    found = state.get(reference[1])
    for step in reference[2].split(":")[1:]:
        if isinstance(found, list):
            found = {str(index): item for index, item in enumerate(found)}
            step = str(_ELEMENT_PROPS) if step == "props" else step
        found = found.get(step) if isinstance(found, dict) else None
    return found
