"""A plain table of any kind: CSV, TSV, Parquet, JSON Lines or xlsx."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from inferdex.errors import InputError
from inferdex.kinds import KINDS, Kind
from inferdex.readers.protocol import Format, InputFile, Notice, Reading, ReadOptions, Rows, Skipped
from inferdex.readers.tables.cells import Table, column_key, open_tables
from inferdex.readers.tables.columns import COLUMNS, REQUIRED, known_keys, match_columns
from inferdex.readers.tables.delimited import TOTAL_LABEL
from inferdex.readers.tables.finishing import FINISH, Batch, style_columns
from inferdex.readers.tables.proportions import read_proportions
from inferdex.readers.tables.times import read_dates, read_times
from inferdex.readers.tables.values import CellReader

USAGE_COLUMNS = {"fresh_input_tokens", "input_tokens", "input_tokens_with_cache", "output_tokens"}
# A row that lacks this value says nothing, so it is skipped.
MEASURES: dict[Kind, str] = {"scores": "score", "runs": "accuracy"}
UNKNOWN_FORMAT = "its format is not one that `inferdex import --help` lists"
NAMES_SHOWN = 12


def kinds_of(header: list[str]) -> list[Kind]:
    """The kinds that a table with this header could be."""
    found = [k for k in KINDS if REQUIRED[k] and match_columns(k, header).keys() >= {*REQUIRED[k]}]
    columns = match_columns("requests", header).keys()
    if "runs" in found:
        found.remove("scores")
    if found and found[0] in ("prices", "battles") and not columns & USAGE_COLUMNS:
        return found[:1]
    if columns >= {"task", "score"}:
        return ["requests"]
    return [*found, "requests"] if columns & {*USAGE_COLUMNS, "billed_usd"} else found


def why_unknown(file: InputFile, kind: Kind | None) -> str:
    """What keeps a file that no format recognises from being a plain table."""
    try:
        tables = open_tables(file, known_keys())
    except InputError as error:
        return error.cause if error.line is None else f"line {error.line}: {error.cause}"
    return _lacks(tables[0].header, kind) if tables else UNKNOWN_FORMAT


def _lacks(header: list[str], kind: Kind | None) -> str:
    def nearness(each: Kind) -> tuple[int, int]:
        matched = match_columns(each, header)
        return len(matched), -len({*(REQUIRED[each] or USAGE_COLUMNS)} - matched.keys())

    candidates = (kind,) if kind else KINDS
    nearest = max(candidates, key=nearness)
    matched = match_columns(nearest, header)
    if not kind and len(matched) < 2:
        return UNKNOWN_FORMAT
    missing = ", ".join(column for column in REQUIRED[nearest] if column not in matched)
    missing = missing or "fresh_input_tokens and output_tokens, or billed_usd, or task and score"
    return f"a table of {nearest} needs columns that it lacks: {missing}"


def _recognises(file: InputFile) -> bool:
    try:
        return any(kinds_of(table.header) for table in open_tables(file, known_keys()))
    except InputError:
        return False


def _kind_of(table: Table, asked: Kind | None, file: InputFile) -> Kind | None:
    kinds = kinds_of(table.header)
    if asked and match_columns(asked, table.header).keys() >= {*(REQUIRED[asked] or ["model"])}:
        return asked if REQUIRED[asked] or asked in kinds or not kinds else kinds[0]
    if asked in kinds:
        return asked
    if len(kinds) > 1:
        raise InputError(file.name, f"it could hold {' or '.join(kinds)}. Say which with --kind.")
    return kinds[0] if kinds else None


def _read(file: InputFile, options: ReadOptions) -> Reading:
    tables = open_tables(file, known_keys())
    kinds = [_kind_of(table, options.kind, file) for table in tables]
    if not any(kinds):
        raise InputError(file.name, why_unknown(file, options.kind))
    for table, kind in zip(tables, kinds, strict=True):
        if kind is None:
            yield Notice(f"sheet {table.sheet!r} is no table of a known kind, and was left out")
        else:
            name = f"{file.name}, sheet {table.sheet}" if len(tables) > 1 else file.name
            reader = CellReader(
                name, table.may_be_european, options.decimal_comma, options.day_first
            )
            yield from read_table(table, kind, reader, options)


def read_table(table: Table, kind: Kind, reader: CellReader, options: ReadOptions) -> Reading:
    ignored: dict[str, None] = {}
    for cells, lines in _batches(table, kind):
        headers = match_columns(kind, cells.columns)
        _refuse_repeated_columns(cells.columns, headers, reader.file_name)
        for column in REQUIRED[kind]:
            if column not in headers:  # JSON leaves out the keys that it has no value for.
                cells, headers[column] = cells.with_columns(pl.lit(None).alias(column)), column
        is_blank, is_total = blank_and_total_rows(
            cells, headers.get("model", headers.get("winner"))
        )
        yield Skipped("a row of totals", int(is_total.sum()))
        if (is_left_out := is_blank | is_total).any():
            cells, lines = cells.filter(~is_left_out), lines.filter(~is_left_out)
        if cells.is_empty():
            continue
        reader.lines = lines
        batch = Batch(_typed(kind, cells, headers, reader), cells, headers, reader, options)
        rows = FINISH[kind](batch).with_columns(file_line=lines)
        if measure := MEASURES.get(kind):
            yield Skipped(f"no {measure}", rows[measure].null_count())
            rows = rows.drop_nulls(measure)
        yield Rows(kind, rows)
        styles = style_columns(cells.columns).values() if kind == "battles" else []
        used = {*headers.values(), *(name for pair in styles for name in pair)}
        ignored |= {name.strip(): None for name in cells.columns if name not in used}
    if names := [name for name in ignored if not name.startswith("(column ")]:
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        yield Notice(f"unknown columns were ignored: {', '.join(names[:NAMES_SHOWN])}{more}")
    yield from map(Notice, reader.notices)


def _batches(table: Table, kind: Kind) -> Iterator[tuple[pl.DataFrame, pl.Series]]:
    """Scores and runs are few, and are read whole: only all of them show their scale."""
    if kind not in MEASURES:
        yield from table.batches()
    elif batches := list(table.batches()):
        cells, lines = zip(*batches, strict=True)
        yield pl.concat(cells, how="diagonal_relaxed"), pl.concat(lines)


def _refuse_repeated_columns(header: list[str], headers: dict[str, str], file_name: str) -> None:
    counts = Counter(map(column_key, header))
    for name in headers.values():
        if counts[column_key(name)] > 1:
            raise InputError(file_name, f"two columns are named {name!r}")


def blank_and_total_rows(cells: pl.DataFrame, key: str | None) -> tuple[pl.Series, pl.Series]:
    """A total has its label in place of the `key` column's value, or beside an empty one."""
    none = pl.repeat(False, cells.height, eager=True)
    is_doubtful = ~none
    if key and cells[key].dtype == pl.String:
        label = cells[key].str.strip_chars()
        is_doubtful = ((label == "") | label.str.contains(TOTAL_LABEL)).fill_null(True)
    if not is_doubtful.any() or not cells.width:
        return none, none
    text = pl.col(pl.String).str.strip_chars()
    found = cells.with_columns(text.replace("", None)).select(
        is_blank=pl.all_horizontal(pl.all().is_null()),
        is_total=pl.any_horizontal(pl.lit(False), text.str.contains(TOTAL_LABEL)).fill_null(False),
    )
    return found["is_blank"], is_doubtful & found["is_total"]


def _typed(
    kind: Kind, cells: pl.DataFrame, headers: dict[str, str], reader: CellReader
) -> pl.DataFrame:
    types = {column: COLUMNS[kind][column].type for column in headers}
    numeric = (c for t in ("number", "proportion", "count") for c in headers if types[c] == t)
    reader.learn_decimal_mark(cells[headers[column]] for column in numeric)
    typed: dict[str, pl.Series] = {}
    for column in sorted(headers, key=lambda each: types[each] == "proportion"):
        given = cells[headers[column]]
        match types[column]:
            case "text":
                typed[column] = reader.text(given)
            case "count":
                typed[column] = reader.count(given)
            case "number":
                typed[column] = reader.number(given)
            case "time":
                typed[column] = read_times(reader, given)
            case "date":
                typed[column] = read_dates(reader, given)
            case "proportion":
                is_rating = typed["scale"].is_not_null() if "scale" in typed else False
                groups = typed.get("benchmark")
                typed[column] = read_proportions(reader, given, groups=groups, is_rating=is_rating)
    return pl.DataFrame(typed)


FORMAT = Format(
    name="table",
    description="A plain table of any kind: CSV, TSV, Parquet, JSON Lines or xlsx",
    recognises=_recognises,
    read=_read,
    rank=90,
)
