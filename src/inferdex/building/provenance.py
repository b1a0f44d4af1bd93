"""What a build depends on: settings, reference tables, versions and which imports there are."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version
from typing import Any, NamedTuple

import duckdb

from inferdex.settings import default_variables
from inferdex.storage.imports import import_folders
from inferdex.storage.reference_tables import extensible_seeds
from inferdex.workspace import Workspace

LIBRARIES = ["inferdex", "dbt-core", "dbt-duckdb", "duckdb", "numpy", "polars", "scipy"]


class Entry(NamedTuple):
    kind: str
    name: str
    value: str
    default_value: str | None


def provenance(workspace: Workspace, overrides: Mapping[str, Any]) -> list[Entry]:
    settings = [
        Entry("setting", name, _as_json(overrides.get(name, default)), _as_json(default))
        for name, default in default_variables().items()
    ]
    paths = [workspace.root / f"{name}.csv" for name in extensible_seeds()]
    tables = [
        Entry("table", path.name, hashlib.sha256(path.read_bytes()).hexdigest(), None)
        for path in paths
        if path.is_file()
    ]
    versions = [Entry("version", name, found := version(name), found) for name in LIBRARIES]
    imports = [Entry("import", folder.name, "", "") for folder in import_folders(workspace)]
    return [*settings, *tables, *versions, *imports]


def create_settings_source(connection: duckdb.DuckDBPyConnection, entries: list[Entry]) -> None:
    columns = ", ".join(f"unnest(?::varchar[]) as {name}" for name in Entry._fields)
    connection.execute("create schema if not exists build")
    connection.execute(
        f"create or replace table build.settings as select {columns}",
        [list(column) for column in zip(*entries, strict=True)],
    )


def _as_json(value: object) -> str:
    return json.dumps(value, default=str)
