"""What a reader is given, and what it yields."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

import polars as pl

from inferdex.kinds import Kind

HEAD_BYTES = 1 << 18


@dataclass(frozen=True)
class InputFile:
    """One input, already decompressed. A zip archive stays whole."""

    path: Path  # Where its bytes can be read.
    name: str  # What the user called it: for messages, and for a date in the name.

    @cached_property
    def head(self) -> bytes:
        """The first bytes, which are enough to know the format by."""
        with self.path.open("rb") as stream:
            return stream.read(HEAD_BYTES)


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about a file beyond its content."""

    kind: Kind | None = None
    date: datetime | None = None  # When it was captured or run, where the file does not say.
    decimal_comma: bool | None = None  # Whether 1,250 is 1.25. None: as the file's numbers show.
    day_first: bool | None = None  # Whether 03/04 is in April. None: as the file's dates show.


@dataclass(frozen=True)
class Rows:
    """A batch of rows with some of a kind's stored columns. The rest are filled with nulls."""

    kind: Kind
    frame: pl.DataFrame


@dataclass(frozen=True)
class Skipped:
    """Records left out, and why."""

    reason: str
    count: int


@dataclass(frozen=True)
class Notice:
    """Something the user should hear once, such as a column that was ignored."""

    text: str


Reading = Iterator[Rows | Skipped | Notice]


@dataclass(frozen=True)
class Format:
    """A file format. Any module under `inferdex.readers` adds one by defining `FORMAT`."""

    name: str
    description: str
    recognises: Callable[[InputFile], bool]  # Cheap, and never raises.
    read: Callable[[InputFile, ReadOptions], Reading]  # Raises `InputError` on bad input.
    rank: int = 50  # Lower ranks are asked first; catch-all formats go last.
