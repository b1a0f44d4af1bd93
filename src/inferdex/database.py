"""Read-only access to a workspace's finished database."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb

from inferdex.errors import InferdexError
from inferdex.workspace import Workspace


def connect(folder: str | os.PathLike[str] = ".") -> duckdb.DuckDBPyConnection:
    """Open the database of the workspace in `folder`, read-only."""
    path = Workspace(Path(folder)).database
    if not path.is_file():
        raise InferdexError(f"There is no database at {path}. Run `inferdex build` first.")
    try:
        return duckdb.connect(path, read_only=True, config={"autoinstall_known_extensions": False})
    except duckdb.Error as error:
        raise InferdexError(f"Cannot open {path}: {error}") from error


def bound(query: str, values: Mapping[str, object]) -> str:
    """The query with a literal for each `$name`.

    DuckDB's own parameters make it import pandas, which takes longer than most answers do.
    """

    def literal(match: re.Match[str]) -> str:
        value = values[match[1]]
        return "null" if value is None else sql_text(value)

    return re.sub(r"\$(\w+)", literal, query) if values else query


def records(
    connection: duckdb.DuckDBPyConnection, query: str, values: Mapping[str, object] | None = None
) -> list[dict[str, Any]]:
    """A query's rows, each by column name."""
    result = connection.execute(bound(query, values or {}))
    columns = [column[0] for column in result.description]
    return [dict(zip(columns, row, strict=True)) for row in result.fetchall()]


def sql_text(value: object) -> str:
    """A SQL string literal, for the statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def sql_name(name: str) -> str:
    """A quoted SQL identifier."""
    return '"' + name.replace('"', '""') + '"'
