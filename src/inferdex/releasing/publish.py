"""Write a release beside the others, and move it into place only when it is whole."""

import json
import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from inferdex.building.fingerprint import is_stale
from inferdex.database import connect, records, sql_text
from inferdex.errors import InferdexError
from inferdex.locking import locked, scratch_folder
from inferdex.output import write_csv
from inferdex.releasing.contents import CONTENTS
from inferdex.storage.imports import file_sha256, sync_folder, write_durably
from inferdex.storage.releases import FORMAT_VERSION, MANIFEST
from inferdex.workspace import PROJECT_DIR, Workspace

_NAME = re.compile(r"[A-Za-z0-9]([\w.-]{0,62}\w)?", re.ASCII)


def publish(workspace: Workspace, name: str) -> Path:
    """Freeze the last build's public results, and return the release's folder."""
    if not _NAME.fullmatch(name):
        raise InferdexError(
            f"{name!r} cannot name a release. Use up to 64 letters, digits, dots and dashes."
        )
    connect(workspace.root).close()  # Says so if there is no database yet.
    with locked(workspace), connect(workspace.root) as connection:
        # Some file systems ignore case.
        if name.lower() in {path.name.lower() for path in workspace.releases.glob("*")}:
            raise InferdexError(f"The release {name} exists, and a release never changes.")
        if is_stale(connection, workspace):
            raise InferdexError("The data or settings have changed. Run `inferdex build` first.")
        with scratch_folder(workspace, "release") as staged:
            _write_release(connection, staged)
            workspace.releases.mkdir(exist_ok=True)
            staged.rename(workspace.releases / name)
            sync_folder(workspace.releases)
    return workspace.releases / name


def _write_release(connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
    for table, query in CONTENTS.items():
        connection.execute(f"copy ({query}) to {sql_text(folder / f'{table}.parquet')}")
        rows = connection.execute(query)
        with (folder / f"{table}.csv").open("w", encoding="utf-8", newline="") as stream:
            write_csv([column[0] for column in rows.description], rows.fetchall(), stream)
    shutil.copyfile(PROJECT_DIR / "data" / "README.md", folder / "CREDITS.md")
    [vintage] = records(connection, "from vintage")
    manifest = vintage | {
        "format_version": FORMAT_VERSION,
        "published_at": datetime.now(UTC).replace(tzinfo=None).isoformat(),
        "files": {path.name: file_sha256(path) for path in sorted(folder.iterdir())},
    }
    write_durably(folder / MANIFEST, json.dumps(manifest, indent=2, default=str).encode())
    for path in folder.iterdir():
        with path.open("rb+") as written:
            os.fsync(written.fileno())
        path.chmod(0o444)
    sync_folder(folder)
