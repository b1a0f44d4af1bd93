"""The CSV files with which a workspace extends a seed, as the tables of schema `workspace`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import duckdb
import polars as pl
import yaml

from inferdex.database import sql_name
from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile
from inferdex.readers.tables.cells import column_key, open_tables
from inferdex.readers.tables.times import read_dates, read_times
from inferdex.readers.tables.values import CellReader
from inferdex.workspace import PROJECT_DIR, Workspace


@cache
def extensible_seeds() -> dict[str, dict[str, str]]:
    """The column types of each seed whose config has `meta: {extensible: true}`."""
    return {
        seed["name"]: seed["config"]["column_types"]
        for path in sorted((PROJECT_DIR / "seeds").rglob("*.yml"))
        for seed in yaml.safe_load(path.read_bytes())["seeds"]
        if seed.get("config", {}).get("meta", {}).get("extensible")
    }


def create_reference_tables(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
    connection.execute("create schema if not exists workspace")
    for name, types in extensible_seeds().items():
        columns = ", ".join(f"{sql_name(column)} {sql_type}" for column, sql_type in types.items())
        connection.execute(f"create or replace table workspace.{name} ({columns})")
    for name, rows in read_reference_tables(workspace):
        connection.register("given_rows", rows)
        connection.execute(f"insert into workspace.{name} by name from given_rows")
        connection.unregister("given_rows")


def read_reference_tables(workspace: Workspace) -> list[tuple[str, pl.DataFrame]]:
    """Batches of rows, each with its seed's name. A fault is an error that names its line."""
    return [
        (name, rows)
        for name, types in extensible_seeds().items()
        if (path := workspace.root / f"{name}.csv").is_file()
        for rows in _read(path, types)
    ]


def _read(path: Path, types: dict[str, str]) -> Iterator[pl.DataFrame]:
    names = {column_key(name): name for name in types}
    for table in open_tables(InputFile(path, str(path)), names):
        if unknown := [header for header in table.header if column_key(header) not in names]:
            cause = f"this table has no column {unknown[0]!r}. It has {', '.join(types)}."
            raise InputError(str(path), cause)
        reader = CellReader(str(path), table.may_be_european)
        for cells, reader.lines in table.batches():
            columns = [each.alias(names[column_key(each.name)]) for each in cells]
            reader.learn_decimal_mark(each for each in columns if types[each.name] == "double")
            rows = pl.DataFrame({c.name: _typed(reader, c, types[c.name]) for c in columns})
            yield rows.filter(pl.any_horizontal(pl.all().is_not_null()))


def _typed(reader: CellReader, cells: pl.Series, sql_type: str) -> pl.Series:
    match sql_type:
        case "varchar":
            return reader.text(cells)
        case "boolean":
            return reader.truth(cells)
        case "date":
            return read_dates(reader, reader.text(cells).str.replace(r"^(\d{4}-\d\d)$", "$1-01"))
        case "timestamp":
            return read_times(reader, cells)
        case "double":
            is_endless = (reader.text(cells) == "inf").fill_null(False)
            return reader.number(cells.set(is_endless, None)).set(is_endless, float("inf"))
    return reader.count(cells)
