"""Print a query's result as a table, CSV or JSON, with data alone on standard output."""

import csv
import json
import math
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import islice
from typing import Annotated, TextIO

import duckdb
import typer

MAX_TABLE_ROWS = 1000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Row = Sequence[object]


class OutputFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[OutputFormat, typer.Option("--format", help="How to print the rows.")]


def print_result(result: duckdb.DuckDBPyConnection, output_format: OutputFormat) -> None:
    """Print the rows of the statement that `result` has just executed."""
    print_rows([column[0] for column in result.description], _fetch(result), output_format)


def print_rows(columns: Sequence[str], rows: Iterable[Row], output_format: OutputFormat) -> None:
    if output_format is OutputFormat.CSV:
        write_csv(columns, rows, sys.stdout)
    elif output_format is OutputFormat.JSON:
        _print_json(columns, rows)
    else:
        _print_table(columns, rows)


def tell(message: str) -> None:
    """Say something to the person, out of the way of piped data."""
    print(printable(message), file=sys.stderr)


def printable(text: str) -> str:
    """Text with no control characters but line breaks, so a name cannot drive the terminal."""
    return "".join(
        char if char == "\n" or unicodedata.category(char) != "Cc" else " " for char in text
    )


def write_csv(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    """CSV in which text that a spreadsheet would run as a formula starts with an apostrophe."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows(map(_csv_cell, row) for row in rows)


def _fetch(result: duckdb.DuckDBPyConnection) -> Iterator[Row]:
    while batch := result.fetchmany(10_000):
        yield from batch


def _csv_cell(value: object) -> object:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def _json_value(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else str(value)


def _print_json(columns: Sequence[str], rows: Iterable[Row]) -> None:
    separator = "\n"
    sys.stdout.write("[")
    for row in rows:
        finite = (None if isinstance(v, float) and not math.isfinite(v) else v for v in row)
        record = dict(zip(columns, finite, strict=True))
        sys.stdout.write(separator + json.dumps(record, default=_json_value, ensure_ascii=False))
        separator = ",\n"
    sys.stdout.write("\n]\n")


def _table_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float | Decimal):
        number = float(value)
        return f"{number:.2f}" if abs(number) >= 1000 else f"{number:.6g}"
    return printable(str(value)).replace("\n", " ")


def table_lines(columns: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """A plain aligned table, with numbers to the right."""
    cells = [[_table_cell(value) for value in row] for row in [columns, *rows]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligns = [
        ">" if any(isinstance(row[i], int | float | Decimal) for row in rows) else "<"
        for i in range(len(columns))
    ]
    return [
        "  ".join(f"{c:{a}{w}}" for c, a, w in zip(line, aligns, widths, strict=True)).rstrip()
        for line in [cells[0], ["-" * width for width in widths], *cells[1:]]
    ]


def _print_table(columns: Sequence[str], rows: Iterable[Row]) -> None:
    shown = list(islice(rows, MAX_TABLE_ROWS + 1))
    print("\n".join(table_lines(columns, shown[:MAX_TABLE_ROWS])))
    if len(shown) > MAX_TABLE_ROWS:
        tell(f"Only the first {MAX_TABLE_ROWS:,} rows are shown. Use --format csv for all.")
