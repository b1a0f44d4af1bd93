"""Typed access to parsed JSON. A complaint names the field and never quotes its value."""

import hashlib
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

from inferdex.errors import InputError

T = TypeVar("T")
Json = dict[str, Any]
Getter = Callable[[Json, str], Any]
# A JSON object's keys, each with a column's name, a nested shape or its first item's shape.
Shape = Mapping[str, "str | Shape | list[Shape]"]

MAX_COUNT = 10**12
MAX_NAME_CHARS = 256  # Anything longer is prose, which is never stored.
EPOCH = datetime(1970, 1, 1)
LAST_EPOCH_SECOND = 10**10  # Larger numbers count milli-, micro- or nanoseconds.


class BadField(Exception):
    def __init__(self, key: str, expected: str) -> None:
        super().__init__(f"`{key}` must be {expected}")


@contextmanager
def blaming(file: str, line: int | None = None) -> Iterator[None]:
    """Give a complaint about a field its place."""
    try:
        yield
    except BadField as error:
        raise InputError(file, str(error), line=line) from None


def child(parent: Json, key: str) -> Json:
    value = parent.get(key)
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise BadField(key, "an object")
    return value


def children(parent: Json, key: str) -> list[Json]:
    value = parent.get(key)
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise BadField(key, "a list of objects")
    return value


def loose_child(parent: Json, key: str) -> Json:
    """For a field that may rightly hold anything, such as a user's metadata."""
    value = parent.get(key)
    return value if isinstance(value, dict) else {}


def label(parent: Json, key: str) -> str | None:
    """A short text or a whole number, as text. Anything else is no label."""
    value = parent.get(key)
    if type(value) is int:
        return str(value)
    if not isinstance(value, str) or not 0 < len(value) <= MAX_NAME_CHARS:
        return None
    return value if value.isascii() else value.encode(errors="replace").decode()


def text(parent: Json, key: str) -> str | None:
    if isinstance(parent.get(key), dict | list | bool | float):
        raise BadField(key, "text")
    return label(parent, key)


def number(parent: Json, key: str) -> float | None:
    """A finite number, even if written as text. Anything else is no number."""
    try:
        value = float(parent[key])
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return value if math.isfinite(value) else None


def count(parent: Json, key: str) -> int | None:
    value = parent.get(key)
    if value is None or (type(value) is int and 0 <= value <= MAX_COUNT):
        return value
    amount = None if isinstance(value, bool) else number(parent, key)
    if amount is None or not amount.is_integer() or not 0 <= amount <= MAX_COUNT:
        raise BadField(key, f"a whole number from 0 to {MAX_COUNT:,}")
    return int(amount)


def fraction(parent: Json, key: str) -> float | None:
    value = number(parent, key)
    return value if value is not None and 0 <= value <= 1 else None


def moment(parent: Json, key: str) -> datetime | None:
    """A time in UTC, from ISO 8601 (UTC unless it says otherwise), Unix time or an HTTP date."""
    value = parent.get(key)
    if value is None or value == "":
        return None
    try:
        if isinstance(value, str) and (value[4:5] == "-" or value.endswith("GMT")):
            time = (datetime.fromisoformat if value[4:5] == "-" else parsedate_to_datetime)(value)
            return time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
        seconds = None if isinstance(value, bool) else number(parent, key)
        if seconds is not None and seconds < LAST_EPOCH_SECOND * 1e9:
            while seconds >= LAST_EPOCH_SECOND:
                seconds /= 1000
            return EPOCH + timedelta(seconds=seconds) if seconds > 0 else None
    except (ValueError, OverflowError):
        pass
    raise BadField(key, "a time, in ISO 8601 or as Unix time")


def first_of(getter: Callable[[Json, str], T | None], parent: Json, *keys: str) -> T | None:
    """For a field that goes by several names."""
    return next((value for key in keys if (value := getter(parent, key)) is not None), None)


def made_id(kind: str, *facts: object) -> str:
    """An id for a call that has none, from facts that every copy of it shares."""
    digest = hashlib.blake2b("\0".join(map(str, facts)).encode(), digest_size=12)
    return f"{kind}:{digest.hexdigest()}"


def pick(source: Json, shape: Shape, getters: Mapping[str, Getter], into: Json) -> Json:
    """Copy the fields of `shape` into flat columns. The first value found for a column stands."""
    for key, part in shape.items():
        if source.get(key) is None:
            continue
        if isinstance(part, str):
            if (value := getters[part](source, key)) is not None:
                into.setdefault(part, value)
        elif isinstance(part, list):
            for first in children(source, key)[:1]:
                pick(first, part[0], getters, into)
        else:
            pick(child(source, key), part, getters, into)
    return into
