"""Read dates and times as UTC, never guessing whether the day or the month comes first."""

from datetime import datetime
from itertools import product

import polars as pl

from inferdex.readers.tables.values import CellReader

EARLIEST, LATEST = datetime(1970, 1, 1), datetime(2200, 1, 1)
UTC_TIME = pl.Datetime("us")
CLOCKS = ["", " %H:%M:%S%.f", " %H:%M:%S%.f%#z", " %H:%M", " %H:%M%#z", " %I:%M:%S %p", " %I:%M %p"]
DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%B %d %Y", "%d-%B-%Y", "%a %d %B %Y"]
SLASHED = r"^(\d\d?)[/-](\d\d?)[/-](\d{4})\b"
# Times since 1970 in seconds, milliseconds, microseconds or nanoseconds differ in length.
MICROSECONDS_PER_UNIT = {10: 1e6, 13: 1e3, 16: 1.0, 19: 1e-3}


def read_times(reader: CellReader, cells: pl.Series) -> pl.Series:
    """A time with no offset is taken to be in UTC."""
    if cells.dtype == pl.Date or isinstance(cells.dtype, pl.Datetime):
        times = cells.cast(UTC_TIME)
    else:
        times = _parse(reader, cells)
    reader.refuse(cells, ~times.is_between(EARLIEST, LATEST), "is not between 1970 and 2200")
    return times


def read_dates(reader: CellReader, cells: pl.Series) -> pl.Series:
    return read_times(reader, cells).cast(pl.Date)


def _parse(reader: CellReader, cells: pl.Series) -> pl.Series:
    if cells.dtype == pl.String:
        times = _with_format(cells, "%Y-%m-%dT%H:%M:%S%.fZ")
        if times.null_count() == cells.null_count():
            return times
    text = _year_first(reader, reader.stated(cells))
    text = text.str.replace(r"(\d)T(\d)", "$1 $2").str.replace_all(r",? +", " ")
    text = text.str.replace(r" ?(UTC|GMT)$", "Z").str.replace(r"(:\d\d(\.\d+)?) ([+-])", "$1$3")
    times = _from_unix(text)
    for day, clock in product(DAYS, CLOCKS):
        if times.null_count() == text.null_count():
            break
        times = times.zip_with(times.is_not_null(), _with_format(text, day + clock))
    # A year of two digits would otherwise be read as the first century, or as the day.
    is_unread = times.is_null() | ~text.str.contains(r"\d{4}")
    reader.refuse(
        cells,
        text.is_not_null() & is_unread,
        "is not a date. Write it like 2026-03-14 or 2026-03-14T09:30:00Z.",
    )
    return times


def _with_format(text: pl.Series, pattern: str) -> pl.Series:
    return text.str.to_datetime(pattern, time_unit="us", strict=False, cache=False).cast(UTC_TIME)


def _from_unix(text: pl.Series) -> pl.Series:
    digits = text.str.extract(r"^(1\d+)(\.\d+)?$").str.len_bytes()
    factor = digits.replace_strict(MICROSECONDS_PER_UNIT, default=None, return_dtype=pl.Float64)
    return (text.cast(pl.Float64, strict=False) * factor).round().cast(pl.Int64).cast(UTC_TIME)


def _year_first(reader: CellReader, text: pl.Series) -> pl.Series:
    """Rewrite 14/03/2026 and 03/14/2026, which only a day past the 12th tells apart."""
    text = text.str.replace(r"^(20\d\d)(\d\d)(\d\d)$", "$1-$2-$3")
    if not text.str.contains(SLASHED).any():
        return text
    first, second = (
        text.str.extract(SLASHED, group).cast(pl.Int8, strict=False) for group in (1, 2)
    )
    if reader.day_first is None and ((first > 12).any() or (second > 12).any()):
        reader.day_first = bool((first > 12).any())
    if reader.day_first is None:
        reader.refuse(
            text,
            first != second,
            "could have the day or the month first. Say which with --day-first or --month-first.",
        )
    return text.str.replace(SLASHED, "$3-$2-$1" if reader.day_first else "$3-$1-$2")
