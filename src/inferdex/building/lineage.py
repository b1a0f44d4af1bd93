"""dbt's documentation site for a built workspace."""

import shutil
from pathlib import Path

import duckdb

from inferdex.building.build import staged_database
from inferdex.building.dbt import run_dbt, target_dir
from inferdex.database import connect, sql_text
from inferdex.locking import locked
from inferdex.settings import Settings
from inferdex.workspace import Workspace


def write_lineage_site(workspace: Workspace, settings: Settings, page: Path) -> None:
    connect(workspace.root).close()  # Says so if there is no database yet.
    with locked(workspace), staged_database(workspace) as staged:
        _copy_schema(workspace.database, staged)
        run_dbt(["docs", "generate", "--static"], workspace, settings, staged)
        page.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(target_dir(workspace) / "static_index.html", page)


def _copy_schema(database: Path, copy: Path) -> None:
    """dbt opens its database for writing, so it reads the column types from an empty copy."""
    with duckdb.connect(copy) as connection:
        connection.execute(f"attach {sql_text(database)} as built (read_only)")
        connection.execute(f"copy from database built to {copy.stem} (schema)")
