"""The CSV files with which a workspace extends a seed, as the tables of schema `workspace`."""

import duckdb
import yaml

from inferdex.database import sql_name
from inferdex.workspace import PROJECT_DIR, Workspace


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
        if (path := workspace.root / f"{name}.csv").is_file():
            connection.execute(
                f"insert into workspace.{name} by name from read_csv(?, all_varchar = true)",
                [str(path)],
            )
