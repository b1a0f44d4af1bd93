"""What the readers of published score tables share."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile, ReadOptions
from inferdex.readers.tables.cells import column_key, open_tables
from inferdex.readers.tables.values import CellReader

HEADER_BYTES = 4096


def mentions(file: InputFile, *names: str) -> bool:
    """Whether a text file's opening has all these column names."""
    is_zip = file.head.startswith(b"PK\x03\x04")  # Its members may be stored uncompressed.
    return not is_zip and all(name.encode() in file.head[:HEADER_BYTES] for name in names)


def parquet_columns(file: InputFile) -> set[str]:
    """No names unless this is a sound Parquet file."""
    try:
        return set(open_tables(file, ())[0].header) if file.head.startswith(b"PAR1") else set()
    except InputError:
        return set()


def read_whole(
    file: InputFile, options: ReadOptions, required: Collection[str]
) -> tuple[pl.DataFrame, CellReader]:
    """A table's cells, and the reader that types them and names the line at fault."""
    tables = open_tables(file, {column_key(name) for name in required})
    if missing := [name for name in required if not tables or name not in tables[0].header]:
        raise InputError(file.name, f"it lacks the columns {', '.join(missing)}")
    if not (batches := list(tables[0].batches())):
        raise InputError(file.name, "it has no rows")
    parts, lines = zip(*batches, strict=True)
    is_european = tables[0].may_be_european
    reader = CellReader(file.name, is_european, options.decimal_comma, options.day_first)
    reader.lines = pl.concat(lines)
    cells = pl.concat(parts, how="diagonal_relaxed")
    if not is_european and options.decimal_comma is None:
        reader.decimal_comma = False
    reader.learn_decimal_mark(cells)
    return cells, reader


def beside(file: InputFile, name: str) -> InputFile | None:
    """The file of that name in the same folder. A compressed file's path is only a copy's."""
    shown = Path(file.name).with_name(name)
    found = [path for path in (file.path.with_name(name), shown) if path.is_file()]
    return InputFile(found[0], shown.as_posix()) if found else None
