"""Large JSON Lines files of responses, read a block at a time by DuckDB.

This is only a faster way to the rows that `body_fields.flatten` gives. A line that DuckDB
cannot read beyond doubt is handed back, so every rule and complaint stays in one place.
"""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import polars as pl

from inferdex import limits
from inferdex.readers.protocol import InputFile, Skipped
from inferdex.readers.requests import body_fields, fields
from inferdex.readers.requests.fields import Shape
from inferdex.readers.requests.records import parse_lines

BLOCK_BYTES = 32 * limits.MIB
SAMPLE_LINES = 64
NUMERIC_KEYS = ("created",)  # The usual time, which is slow to read as text.
TIME_FORMATS = ("%Y-%m-%dT%H:%M:%S%.f%#z", "%Y-%m-%dT%H:%M:%S%.f", "%Y-%m-%d %H:%M:%S%.f%#z")
BOOLEAN_COUNT = r'\w*(?:okens|Count|_count)"\s*:\s*(?:true|false)'

Lines = list[tuple[int, bytes]]


def read_blocks(file: InputFile) -> Iterator[tuple[pl.DataFrame, Lines]]:
    """For each block, the rows read and the numbered lines that were left."""
    surveyed = _surveyed_blocks(file)
    with (
        TemporaryDirectory() as folder,
        duckdb.connect() as connection,
        ThreadPoolExecutor(1) as surveyor,
    ):
        scratch = Path(folder) / "block.jsonl"
        # The next block is surveyed while this one is parsed and stored.
        upcoming = surveyor.submit(next, surveyed, None)
        while (current := upcoming.result()) is not None:
            upcoming = surveyor.submit(next, surveyed, None)
            first, line_count, block, path, shape = current
            scratch.write_bytes(block)
            rows = _read(connection, scratch, shape, path) if shape else None
            # Blank lines yield no row, and would put the numbers out of step.
            if rows is None or rows.height != line_count:
                rows = pl.select(is_sound=pl.repeat(False, line_count))
            rows = rows.with_columns(file_line=pl.int_range(first, first + line_count))
            left: Lines = []
            if not rows["is_sound"].all():
                lines = io.BytesIO(block).readlines()
                numbers = rows["file_line"].filter(~rows["is_sound"])
                left = [(n, lines[n - first]) for n in numbers if not lines[n - first].isspace()]
                rows = rows.filter("is_sound")
            yield rows.drop("is_sound"), left


def _surveyed_blocks(file: InputFile) -> Iterator[Any]:
    """Each of `_blocks`, with where its bodies are and which of their fields it has."""
    keys_seen = {key.decode() for key in re.findall(rb'"(\w+)"\s*:', file.head)}
    for first, line_count, block in _blocks(file):
        path = _usual_path(block, file.name)
        yield first, line_count, block, path, _fields_in(block, _shape_at(path), keys_seen)


def _blocks(file: InputFile) -> Iterator[tuple[int, int, bytes]]:
    """Whole lines, after the number of the first and how many there are."""
    first = 1
    with file.path.open("rb") as stream:
        while True:
            # Finding the end first saves copying the block to add its last line.
            start = stream.tell()
            stream.seek(BLOCK_BYTES, io.SEEK_CUR)
            overrun = len(stream.readline(limits.MAX_LINE_BYTES))
            stream.seek(start)
            block = stream.read(BLOCK_BYTES + overrun)
            if not block:
                return
            line_count = block.count(b"\n") + (not block.endswith(b"\n"))
            if overrun == limits.MAX_LINE_BYTES:
                raise limits.line_too_long(file.name, first + line_count - 1)
            yield first, line_count, block
            first += line_count


def _usual_path(block: bytes, name: str) -> body_fields.Path:
    lines = [line for line, _ in zip(io.BytesIO(block), range(SAMPLE_LINES), strict=False)]
    # Without its line end a bad line is passed over here, to be reported in its turn.
    records = parse_lines(((0, line.strip()) for line in lines if line.startswith(b"{")), name)
    paths = Counter(
        path
        for record in records
        if not isinstance(record, Skipped)
        for path, _, _ in body_fields.find_bodies(record[1])
    )
    return paths.most_common(1)[0][0] if paths else ()


def _shape_at(path: body_fields.Path) -> Shape:
    shape: Shape = body_fields.BODY
    for depth, key in enumerate(reversed(path)):
        shape = {key: shape} if depth else {key: shape, "type": "event"}
    wrapper = {**body_fields.WRAPPER, "request": body_fields.REQUEST}
    return {**shape, **{key: part for key, part in wrapper.items() if key not in shape}}


def _fields_in(block: bytes, shape: Shape, keys_seen: set[str]) -> Shape:
    """Leave out the keys that the block never names: DuckDB pays for each field on every row."""
    try:
        text = pl.Series([block]).cast(pl.String)
    except pl.exceptions.PolarsError:
        return {}
    while True:
        absent: set[str] = set()
        kept = _pruned(shape, keys_seen, absent)
        # DuckDB would read `true` as a count of 1.
        found = text.str.extract(f'"((?:{"|".join(sorted(absent))})"|{BOOLEAN_COUNT})').item()
        if found is None:
            return kept
        if not found.endswith('"'):
            return {}
        keys_seen.add(found.removesuffix('"'))


def _pruned(shape: Shape, keys_seen: set[str], absent: set[str]) -> Shape:
    kept: dict[str, str | Shape | list[Shape]] = {}
    for key, part in shape.items():
        if key not in keys_seen:
            absent.add(key)
        elif isinstance(part, str):
            kept[key] = part
        elif inner := _pruned(part[0] if isinstance(part, list) else part, keys_seen, absent):
            kept[key] = [inner] if isinstance(part, list) else inner
    return kept


def _read(
    connection: duckdb.DuckDBPyConnection, block: Path, shape: Shape, path: body_fields.Path
) -> pl.DataFrame | None:
    sources: dict[str, list[str]] = defaultdict(list)
    types = {key: _sql_type(key, part, f'"{key}"', sources) for key, part in shape.items()}
    selected = ", ".join(
        f'coalesce({", ".join(places)}) as "{name}"' for name, places in sources.items()
    )
    query = f"select {selected} from read_json(?, columns = ?, format = 'nd', records = true)"
    try:
        rows = connection.sql(query, params=[str(block), types]).pl()
    except duckdb.Error:
        return None
    rows = rows.select(column.name for column in rows if column.null_count() < rows.height)
    if path and rows.width:
        event = pl.col("event") if "event" in rows.columns else pl.lit(None)
        rows = rows.with_columns(event=event.fill_null(pl.lit(path[-1])))
    return _typed(rows) if rows.width else None


def _sql_type(key: str, part: Any, place: str, sources: dict[str, list[str]]) -> str:
    """The type to read a field as. Notes in `sources` where each column's values are."""
    if isinstance(part, list):
        return _sql_type(key, part[0], f"{place}[1]", sources) + "[]"
    if not isinstance(part, str):
        members = (
            f'"{name}" ' + _sql_type(name, inner, f"""({place})['{name}']""", sources)
            for name, inner in part.items()
        )
        return f"struct({', '.join(members)})"
    is_unix_time = key in NUMERIC_KEYS
    sources["unix_time" if is_unix_time else part].append(place)
    return "double" if is_unix_time or body_fields.COLUMNS[part].is_numeric() else "varchar"


def _typed(rows: pl.DataFrame) -> pl.DataFrame:
    """Cast the columns, and mark the rows that `flatten` would read the same way."""
    values: dict[str, pl.Expr] = {}
    sound: list[pl.Expr] = []
    for name in rows.columns:
        raw, getter = pl.col(name), body_fields.GETTERS.get(name, fields.moment)
        if getter is fields.moment:
            name = "created" if name == "unix_time" else name
            time = _time(rows[raw.meta.output_name()])
            values[name] = pl.coalesce(values[name], time) if name in values else pl.lit(time)
            sound.append(raw.is_null() | pl.lit(time).is_not_null())
        elif getter is fields.count:
            values[name] = raw.cast(pl.Int64, strict=False)
            sound.append(raw.is_between(0, fields.MAX_COUNT) & (raw == raw.floor()))
        elif getter is fields.fraction:
            sound.append(raw.is_between(0, 1))
        elif getter is fields.number:
            sound.append(raw.is_finite())
        elif getter is not body_fields.json_text:
            # DuckDB gives an object or a list as its JSON, which may hold a prompt.
            is_nested = raw.str.starts_with("{") | raw.str.starts_with("[")
            sound.append(raw.str.len_bytes().is_between(1, fields.MAX_NAME_CHARS) & ~is_nested)
    present = set(rows.columns)
    is_body = [
        pl.col(name).is_not_null() for name in present & {"prompt", "input", "gemini_prompt"}
    ]
    if "object" in present:
        is_body.append(pl.col("object").eq_missing(body_fields.CHUNK))
    is_sound = pl.all_horizontal(
        pl.any_horizontal(False, *is_body), *(each.fill_null(True) for each in sound)
    )
    return rows.with_columns(**values, is_sound=is_sound).drop("unix_time", strict=False)


def _time(column: pl.Series) -> pl.Series:
    number = column.cast(pl.Float64, strict=False)
    value = pl.first()
    limit = fields.LAST_EPOCH_SECOND
    micros = (
        pl.when(value.is_between(1, limit, closed="left"))
        .then(value * 1e6)
        .when(value.is_between(limit, limit * 1000, closed="left"))
        .then(value * 1e3)
    )
    time = number.to_frame().select(micros.round().cast(pl.Int64)).to_series()
    time = time.cast(pl.Datetime("us"))
    for pattern in TIME_FORMATS if column.dtype == pl.String else ():
        if time.null_count() > column.null_count():
            parsed = column.str.to_datetime(pattern, time_unit="us", strict=False, cache=False)
            time = time.fill_null(parsed.dt.replace_time_zone(None))
    return time
