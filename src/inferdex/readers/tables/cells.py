"""Read a table's cells in batches, under the header's names, whatever holds the table."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import fastexcel
import polars as pl

from inferdex import limits
from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile
from inferdex.readers.tables.delimited import delimited_batches
from inferdex.readers.tables.json_rows import json_batches

BATCH_ROWS = 200_000
HEADER_WITHIN_ROWS = 50
SEPARATORS = ",\t;|"


@dataclass(frozen=True)
class Table:
    header: list[str]  # In JSON, later rows may bring more.
    batches: Callable[[], Iterator[tuple[pl.DataFrame, pl.Series]]]  # Cells, and each row's line.
    may_be_european: bool = False  # Whether 1.250 could well mean 1250.
    sheet: str | None = None


@lru_cache(maxsize=4096)
def column_key(header: str) -> str:
    """One spelling for `Input Tokens`, `inputTokens` and `input_tokens`."""
    return re.sub(r"[\W_]+", "", header.casefold().replace("%", "pct").replace("$", "usd"))


def open_tables(file: InputFile, known_keys: Collection[str]) -> list[Table]:
    """A file's tables: one, or one per sheet. A header is the top row with most known names."""
    start = file.head.removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"PAR1"):
        return [parquet_table(file)]
    if start.startswith(b"PK\x03\x04"):
        return _workbook(file, known_keys)
    if re.match(rb'(\[\s*)?\{\s*["}]', start):
        keys = re.findall(rb'"([^"\\]{1,80})"\s*:', start[:4096])
        if any(column_key(key.decode(errors="replace")) in known_keys for key in keys):
            first, _ = next(json_batches(file, first_only=True))
            return [Table(first.columns, lambda: json_batches(file))]
        return []
    if file.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(file.name, 'it is UTF-16 text. Save it as "CSV UTF-8".')
    return [_delimited(file, known_keys)]


def _find_header(rows: Sequence[Sequence[str | None]], known: Collection[str]) -> tuple[int, int]:
    """The header's count of known names, and its position."""
    counts = [
        len({key for cell in row if cell and (key := column_key(cell)) in known}) for row in rows
    ]
    return (max(counts), counts.index(max(counts))) if counts else (0, 0)


def _unique_names(header: Sequence[str | None]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        name = (cell or "").strip() or f"(column {position})"
        while name in names:
            name += " "
        names[name] = None
    return list(names)


def _require_few_columns(count: int, file: InputFile) -> None:
    if count > limits.MAX_COLUMNS:
        raise InputError(file.name, f"it has over {limits.MAX_COLUMNS:,} columns, the limit")


def _delimited(file: InputFile, known: Collection[str]) -> Table:
    text = io.StringIO(file.head.decode("utf-8-sig", errors="replace"), newline=None)
    top = list(islice(text, HEADER_WITHIN_ROWS))
    best: tuple[int, int, str, list[str]] = (-1, 0, ",", [])
    for separator in SEPARATORS:
        with suppress(csv.Error):
            rows = [
                next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                if separator in line or separator == ","
                else []
                for line in top
            ]
            count, position = _find_header(rows, known)
            if rows and count > best[0]:
                best = (count, position, separator, rows[position])
    _, position, separator, header = best
    _require_few_columns(len(header), file)
    names = _unique_names(header)
    return Table(
        names,
        lambda: delimited_batches(file, names, separator, header_line=position + 1),
        may_be_european=separator != ",",
    )


def parquet_table(file: InputFile, columns: list[str] | None = None) -> Table:
    """With `columns`, the others are never read."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    errors = (pa.ArrowException, OSError, ValueError, pl.exceptions.PolarsError)

    def damaged(error: Exception) -> InputError:
        return InputError(file.name, f"the Parquet file is damaged or cut short ({error})")

    def batches() -> Iterator[tuple[pl.DataFrame, pl.Series]]:
        first = 1
        try:
            with file.path.open("rb") as stream:
                parquet = pq.ParquetFile(stream, pre_buffer=False)
                for batch in parquet.iter_batches(BATCH_ROWS, columns=columns):
                    cells = pl.DataFrame(batch.rename_columns(names))
                    yield cells, pl.int_range(first, first + cells.height, eager=True)
                    first += cells.height
        except errors as error:
            raise damaged(error) from None

    try:
        with file.path.open("rb") as stream:
            names = _unique_names(columns or pq.read_schema(stream).names)
    except errors as error:
        raise damaged(error) from None
    _require_few_columns(len(names), file)
    return Table(names, batches)


def _workbook(file: InputFile, known: Collection[str]) -> list[Table]:
    if "xl/workbook.xml" not in limits.zip_names(file.path):
        return []
    with limits.open_zip(file.path, file.name) as archive:
        limits.require_document_size(sum(m.file_size for m in archive.infolist()), file.name)
    try:
        workbook = fastexcel.read_excel(file.path.read_bytes())
        sheets = {
            name: workbook.load_sheet(
                name, header_row=None, skip_rows=0, dtypes="string"
            ).to_polars()
            for name in workbook.sheet_names
        }
    except fastexcel.FastExcelError as error:
        raise InputError(file.name, f"the workbook is damaged ({error})") from None
    return [_sheet(name, cells, known) for name, cells in sheets.items() if cells.height]


def _sheet(name: str, cells: pl.DataFrame, known: Collection[str]) -> Table:
    _, position = _find_header(cells.head(HEADER_WITHIN_ROWS).rows(), known)
    body = cells.slice(position + 1)
    body.columns = _unique_names(cells.row(position))
    lines = pl.int_range(position + 2, cells.height + 1, eager=True)
    return Table(body.columns, lambda: iter([(body, lines)]), sheet=name)
