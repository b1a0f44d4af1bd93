"""The releases of a workspace: one immutable folder each, and the tables that show them to dbt."""

import glob
import json
from dataclasses import dataclass
from pathlib import Path

import duckdb

from inferdex.errors import InferdexError
from inferdex.storage.imports import file_sha256
from inferdex.workspace import Workspace

FORMAT_VERSION = 1
MANIFEST = "release.json"

# What later builds read back from each release.
COMPARED = {
    "headline": "measure varchar, unit varchar, rate double",
    "index_rates": "spec varchar, estimator varchar, unit varchar, rate double",
    "index_series": "spec varchar, estimator varchar, unit varchar, month date, level double",
    "index_sample": "endpoint varchar, model_id varchar",
    "unrevised_index": "estimator varchar, month date, level double, first_release varchar",
    "capability": "scale varchar, model_id varchar, value double",
    "frontier_rates": "dataset varchar, benchmark varchar, unit varchar, estimator varchar, "
    "form varchar, rate double",
    "price_panel": "source varchar, month date, endpoint varchar, model_key varchar, "
    "input_usd_per_mtok double, output_usd_per_mtok double",
    "scores": "model_id varchar, benchmark varchar, score double",
    "input_files": "kind varchar, source varchar, file_sha256 varchar, is_graded boolean",
    "build_settings": "kind varchar, name varchar, value varchar",
}


@dataclass(frozen=True)
class Release:
    folder: Path
    published_at: str  # ISO 8601, in UTC.
    as_of: str | None
    files: dict[str, str]  # The SHA-256 hash of each, by name.

    def verified(self, name: str) -> Path:
        path = self.folder / name
        if not path.is_file() or file_sha256(path) != self.files.get(name):
            raise _damaged(path)
        return path


def list_releases(workspace: Workspace) -> list[Release]:
    folders = sorted(path for path in workspace.releases.glob("[!.]*") if path.is_dir())
    return [_read_manifest(folder) for folder in folders]


def create_released_tables(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> None:
    """Schema `released`: each compared table over all releases, and typed when there are none."""
    connection.execute("create schema if not exists released")
    listing = {"releases": "published_at timestamp, as_of date"}
    for table, columns in (COMPARED | listing).items():
        connection.execute(f"create or replace table released.{table} (release varchar, {columns})")
    for release in list_releases(workspace):
        name = release.folder.name
        connection.execute(
            "insert into released.releases values (?, ?, ?)",
            [name, release.published_at, release.as_of],
        )
        for table, columns in COMPARED.items():
            names = ", ".join(column.split()[0] for column in columns.split(","))
            connection.execute(
                f"insert into released.{table} select ?, {names} "
                "from read_parquet(?, hive_partitioning = false)",
                [name, glob.escape(str(release.verified(f"{table}.parquet").resolve()))],
            )


def _read_manifest(folder: Path) -> Release:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise InferdexError(f"{path} was written by a newer Inferdex. Upgrade to read it.")
        return Release(folder, manifest["published_at"], manifest["as_of"], dict(manifest["files"]))
    except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
        raise _damaged(path) from None


def _damaged(path: Path) -> InferdexError:
    return InferdexError(
        f"{path} is missing or has changed since it was published. "
        f"Restore it, or move {path.parent.name} out of {path.parent.parent}."
    )
