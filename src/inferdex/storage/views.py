"""Show the stored Parquet files to dbt as the five views of schema `stored`."""

import glob
from pathlib import Path

import duckdb

from inferdex.database import sql_name, sql_text
from inferdex.kinds import KINDS, SCHEMAS, Kind
from inferdex.storage.imports import verified_parts
from inferdex.workspace import EMBEDDED_DIR, Workspace


def create_stored_views(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, *, embedded: bool = True
) -> None:
    """Each view has its kind's columns and `is_embedded`, and is typed even with no files."""
    imported = verified_parts(workspace)
    connection.execute("create schema if not exists stored")
    for kind in KINDS:
        parts = [_no_rows(connection, kind)]
        if files := [path.resolve() for part_kind, path in imported if part_kind == kind]:
            parts.append(_rows_of(files, is_embedded=False))
        if embedded and (files := sorted(EMBEDDED_DIR.glob(f"*/{kind}*.parquet"))):
            parts.append(_rows_of(files, is_embedded=True))
        query = " union all by name ".join(parts)
        connection.execute(f"create or replace view stored.{kind} as {query}")


def _no_rows(connection: duckdb.DuckDBPyConnection, kind: Kind) -> str:
    empty = connection.from_arrow(SCHEMAS[kind].to_frame().to_arrow())
    columns = ", ".join(
        f"cast(null as {sql_type}) as {sql_name(name)}"
        for name, sql_type in zip(empty.columns, empty.types, strict=True)
    )
    return f"select {columns}, false as is_embedded where false"


def _rows_of(files: list[Path], *, is_embedded: bool) -> str:
    # DuckDB reads every path as a pattern, and a folder's name must not look like a partition.
    paths = ", ".join(sql_text(glob.escape(str(file))) for file in files)
    return (
        f"select *, {is_embedded} as is_embedded "
        f"from read_parquet([{paths}], union_by_name = true, hive_partitioning = false)"
    )
