"""The rows below the header of a CSV or TSV file, as text, with their line numbers."""

import csv
import io
from collections.abc import Iterator
from typing import TextIO

import polars as pl

from inferdex import limits
from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile

BLOCK_CHARACTERS = 8 * limits.MIB
TOTAL_LABEL = r"(?i)^((grand|sub) ?)?(totals?|totale|sum|summe|gesamt|gesamtergebnis|totaal):?$"


def delimited_batches(
    file: InputFile, names: list[str], separator: str, *, header_line: int
) -> Iterator[tuple[pl.DataFrame, pl.Series]]:
    csv.field_size_limit(limits.MAX_LINE_BYTES)
    first = header_line + 1
    try:
        with file.path.open(encoding="utf-8-sig") as stream:
            for _ in range(header_line):
                stream.readline(limits.MAX_LINE_BYTES)
            while block := _next_block(stream, file.name, first):
                yield _split(block, names, separator, first, file.name)
                first += block.count("\n")
    except UnicodeDecodeError:
        raise InputError(file.name, 'it is not UTF-8 text. Save it as "CSV UTF-8".') from None


def _next_block(stream: TextIO, name: str, first_line: int) -> str:
    """Whole rows: a block ends at a line break outside quotes."""
    pieces = [stream.read(BLOCK_CHARACTERS)]
    quotes, left = pieces[0].count('"'), limits.MAX_LINE_BYTES
    while line := stream.readline(left):
        pieces.append(line)
        quotes += line.count('"')
        left -= len(line)
        if not left:
            raise limits.line_too_long(name, first_line + pieces[0].count("\n"))
        if quotes % 2 == 0:
            break
    return "".join(pieces)


def _split(
    block: str, names: list[str], separator: str, first: int, name: str
) -> tuple[pl.DataFrame, pl.Series]:
    if '"' not in block:
        # With no quotes a line is a row, and splitting is many times faster than parsing.
        fields = (
            pl.Series([block.removesuffix("\n")]).str.split("\n").explode().str.split(separator)
        )
        if (fields.list.len() == len(names)).all():
            cells = pl.DataFrame({each: fields.list.get(i) for i, each in enumerate(names)})
            return cells, pl.int_range(first, first + cells.height, eager=True)

    reader = csv.reader(io.StringIO(block), delimiter=separator, skipinitialspace=True, strict=True)
    rows, lines, line = [], [], first
    try:
        for row in reader:
            if len(row) == len(names):
                rows.append(tuple(row))
                lines.append(line)
            elif "".join(row).strip():
                rows.append(_fit(row, len(names), name, line))
                lines.append(line)
            line = first + reader.line_num
    except csv.Error as error:
        cause = f"a quotation mark is out of place or never closed ({error})"
        raise InputError(name, cause, line=line) from None
    cells = pl.DataFrame(rows, schema=dict.fromkeys(names, pl.String), orient="row")
    return cells, pl.Series(lines, dtype=pl.Int64)


def _fit(row: list[str], width: int, name: str, line: int) -> tuple[str, ...]:
    """A row of the wrong width, where that loses nothing: spare separators, or a total."""
    is_total = pl.Series([row[0].strip()]).str.contains(TOTAL_LABEL).item()
    if is_total or (len(row) > width and not "".join(row[width:]).strip()):
        return (*row, *[""] * width)[:width]
    hint = "Quote any cell that holds the separator" if len(row) > width else "Is it cut short?"
    raise InputError(
        name, f"the row has {len(row)} cells and the header has {width}. {hint}", line=line
    )
