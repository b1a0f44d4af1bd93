"""Build a workspace's database beside the old one, and swap it in only if every test passed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from inferdex.building.dbt import run_dbt
from inferdex.building.fingerprint import is_stamped, market_fingerprint, stamp
from inferdex.building.spark import build_with_spark
from inferdex.errors import InferdexError
from inferdex.locking import locked, scratch_folder
from inferdex.settings import Settings
from inferdex.storage.imports import verified_parts
from inferdex.storage.reference_tables import read_reference_tables
from inferdex.workspace import Workspace


def build(
    workspace: Workspace, settings: Settings, *, full: bool = False, spark_master: str | None = None
) -> bool:
    """Returns whether the market results were kept from the last build."""
    with locked(workspace), staged_database(workspace) as staged:
        # dbt would meet these faults too, but only after starting up.
        verified_parts(workspace)
        read_reference_tables(workspace)
        fingerprint = market_fingerprint(workspace, settings)
        keeps_market = not (full or spark_master) and is_stamped(workspace.database, fingerprint)
        try:
            if spark_master:
                build_with_spark(workspace, settings, staged, spark_master)
            elif keeps_market:
                shutil.copyfile(workspace.database, staged)
                run_dbt(["build", "--selector", "usage"], workspace, settings, staged)
            else:
                run_dbt(["build"], workspace, settings, staged)
        except InferdexError as error:
            kept = "The last good database stands." if workspace.database.exists() else ""
            raise InferdexError(f"{error}\n{kept}".strip()) from error
        # Closing the file also folds its write-ahead log into it, and flushes it to disk.
        with duckdb.connect(staged) as connection:
            stamp(connection, fingerprint)
            connection.execute("checkpoint")
        _swap_in(staged, workspace.database)
    return keeps_market


@contextmanager
def staged_database(workspace: Workspace) -> Iterator[Path]:
    """A path for a new database. Call it under the lock: it clears what killed builds left."""
    # Always the same path: a new one would make dbt parse the whole project again.
    with scratch_folder(workspace, "build") as folder:
        # DuckDB names a database after its file, and views refer to that name.
        yield folder / workspace.database.name


def _swap_in(staged: Path, published: Path) -> None:
    # A log left by a killed `dbt build` belongs to the old file, and would damage the new one.
    published.with_name(f"{published.name}.wal").unlink(missing_ok=True)
    try:
        staged.replace(published)
    except PermissionError as error:
        raise InferdexError(f"Cannot replace {published}. Close it and build again.") from error
