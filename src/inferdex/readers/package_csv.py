"""CSV files that another package ships, whose header and types are known."""

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile


def has_columns(file: InputFile, columns: pl.Schema) -> bool:
    header = file.head.partition(b"\n")[0].strip().decode(errors="replace")
    return set(columns) <= set(header.split(","))


def read_columns(file: InputFile, columns: pl.Schema, *, required: list[str]) -> pl.DataFrame:
    """The named columns and `file_line`. No number may be negative or infinite."""
    try:
        text = pl.read_csv(file.path, columns=columns.names(), infer_schema=False, glob=False)
    except pl.exceptions.PolarsError as error:
        raise InputError(file.name, str(error).splitlines()[0]) from error
    rows = text.cast(columns, strict=False).with_columns(file_line=pl.int_range(2, pl.len() + 2))
    for name, dtype in columns.items():
        values = rows[name]
        is_sound = values.is_not_null()
        if dtype.is_numeric():
            is_sound &= (values >= 0) & values.is_finite()
        is_bad = ~is_sound & (text[name].is_not_null() | (name in required))
        if is_bad.any():
            row = is_bad.arg_true()[0]
            raise InputError(file.name, f"{name} cannot be {text[name][row] or ''!r}", line=row + 2)
    return rows
