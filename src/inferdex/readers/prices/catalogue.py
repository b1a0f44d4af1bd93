"""What the catalogue readers share: loading, dating, units and the stored form."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import PurePath
from typing import Any

import polars as pl

from inferdex.errors import InputError
from inferdex.kinds import SCHEMAS
from inferdex.readers.protocol import InputFile, Notice, Reading, ReadOptions, Rows

Listing = dict[str, Any]

MINUTES_A_DAY = 24 * 60
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DATE_IN_NAME = re.compile(
    r"(?<!\d)(20\d\d)-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\d|3[01])(?:\d{6})?(?!\d)"
)


class NoPricesError(InputError):
    """A file was read, and holds no price."""


@contextmanager
def understood(file: InputFile, place: str) -> Iterator[None]:
    """Turn a missing or wrongly typed field into an error that names where it is."""
    try:
        yield
    except KeyError as error:
        raise InputError(file.name, f"{place} has no {error}") from error
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise InputError(file.name, f"{place} is not in the expected form: {error}") from error


def translate(
    file: InputFile,
    entries: Iterable[tuple[str, Any]],
    listings_of: Callable[[str, Any], Iterable[Listing]],
) -> list[Listing]:
    """The listings of each named entry, with the entry's position in the file."""
    listings: list[Listing] = []
    for position, (name, entry) in enumerate(entries, start=1):
        with understood(file, f"entry {position} ({name})"):
            listings += ({"file_line": position} | row for row in listings_of(name, entry))
    return listings


def capture_time(file: InputFile, options: ReadOptions) -> datetime | None:
    """When the list looked like this: as the user says, or else the date in the file's name."""
    if options.date is not None:
        return options.date
    found = _DATE_IN_NAME.search(PurePath(file.name).name)
    with understood(file, "the date in the file's name"):
        return datetime.fromisoformat("-".join(found.groups())) if found else None


def price_rows(
    file: InputFile, listings: list[Listing], *, source: str, captured_at: datetime | None
) -> Reading:
    """One capture of a public catalogue, in the stored form."""
    if not listings:
        raise NoPricesError(file.name, "it lists no models")
    if unnamed := next((row for row in listings if not row["model"]), None):
        raise InputError(file.name, f"entry {unnamed['file_line']} has no name")
    if not any("input_usd_per_mtok" in row for row in listings):
        raise NoPricesError(file.name, "none of its models has a price. Has the format changed?")
    used = set().union(*listings)
    schema = {name: dtype for name, dtype in SCHEMAS["prices"].items() if name in used}
    with understood(file, "a listing"):
        frame = pl.DataFrame(
            pl.Series(name, [row.get(name) for row in listings], dtype, strict=True)
            for name, dtype in schema.items()
        )
    yield Rows(
        "prices",
        frame.with_columns(
            source=pl.lit(source),
            scope=pl.lit("market"),
            captured_at=pl.lit(captured_at, pl.Datetime("us")),
        ),
    )
    if captured_at is None:
        yield Notice("The list has no date, so it counts as today's. Give --date if it is older.")


def usd(quote: object, *, per_token: bool = False) -> float | None:
    """A quoted price in dollars per million tokens, without binary rounding noise."""
    if quote is None or quote == "":
        return None
    if isinstance(quote, bool) or not re.fullmatch(r"-?[\d.]+([eE][-+]?\d\d?\d?)?", str(quote)):
        raise ValueError(f"{quote!r:.40} is not a price")
    price = float(f"{float(Decimal(str(quote)).scaleb(6 if per_token else 0)):.12g}")
    if abs(price) == float("inf"):
        raise ValueError(f"{quote!r:.40} is not a price")
    return price


def quoted(quotes: dict[str, Any], columns: dict[str, str], *, per_token: bool = False) -> Listing:
    """The prices that `quotes` gives, under the stored names of its fields."""
    prices = {column: usd(quotes.get(key), per_token=per_token) for key, column in columns.items()}
    return {column: price for column, price in prices.items() if price is not None}


def text(value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise TypeError(f"{value!r:.40} is not text")
    return value or None


def day(value: object) -> date | None:
    """The date that a field opens with. Catalogues also put remarks in such fields."""
    try:
        return date.fromisoformat(str(value)[:10])
    except ValueError:
        return None


def utc(moment: str) -> datetime:
    parsed = datetime.fromisoformat(moment)
    return parsed.astimezone(UTC).replace(tzinfo=None) if parsed.tzinfo else parsed


def minute_of_day(clock: str) -> int:
    hours, minutes = clock.split(":")[:2]
    return (int(hours) * 60 + int(minutes[:2])) % MINUTES_A_DAY


def iso_weekdays(weekdays: Iterable[int | str]) -> str | None:
    """Days given by ISO number or English name, as digits. None is every day."""
    numbers = {d if isinstance(d, int) else _WEEKDAYS.index(d[:3].lower()) + 1 for d in weekdays}
    return "".join(map(str, sorted(numbers))) or None


def utc_window(start_minute: int, end_minute: int, weekdays: str | None = None) -> Listing:
    """The stored columns of a time-of-day rate. A window that ends as it starts lasts all day."""
    is_all_day = start_minute == end_minute
    return {
        "window_timezone": "UTC",
        "window_weekdays": weekdays,
        "window_start_minute": 0 if is_all_day else start_minute,
        "window_end_minute": MINUTES_A_DAY if is_all_day else end_minute or MINUTES_A_DAY,
    }


def mode_of(outputs: Iterable[str]) -> str | None:
    """What an endpoint does, by what it puts out. One that also speaks is no text model."""
    kinds = set(outputs)
    for kind in ("audio", "video"):
        if kind in kinds:
            return kind
    return "chat" if "text" in kinds else min(kinds, default=None)
