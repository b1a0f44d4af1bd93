"""The imports of a workspace: one immutable folder each, holding Parquet files and a manifest."""

import hashlib
import json
import os
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from inferdex.errors import InferdexError
from inferdex.workspace import Workspace

FORMAT_VERSION = 1
MANIFEST = "manifest.json"


class DamagedImportError(InferdexError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{path} {cause}. Restore it from a backup, or run "
            f"`inferdex imports remove {path.parent.name}` and import its files again."
        )


@dataclass(frozen=True)
class SourceFile:
    """A file that an import read."""

    name: str
    sha256: str  # Of its content, once decompressed.
    format: str
    rows: dict[str, int]  # By kind.
    options: dict[str, str]  # What the user supplied, such as `date`, `source` and `url`.


@dataclass(frozen=True)
class Part:
    """A Parquet file that an import wrote."""

    name: str
    kind: str
    sha256: str


@dataclass(frozen=True)
class StoredImport:
    id: str
    imported_at: str  # ISO 8601, in UTC.
    has_graded_requests: bool
    files: list[SourceFile]
    parts: list[Part]

    @property
    def rows(self) -> Counter[str]:
        """Row counts by kind."""
        return sum((Counter(file.rows) for file in self.files), Counter())


def import_folders(workspace: Workspace) -> list[Path]:
    return sorted(path for path in workspace.imports.glob("[!.]*") if path.is_dir())


def list_imports(workspace: Workspace) -> list[StoredImport]:
    """Every import, oldest first. Reads only the manifests."""
    return sorted(map(read_manifest, import_folders(workspace)), key=lambda each: each.imported_at)


def read_manifest(folder: Path) -> StoredImport:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise InferdexError(
                f"{path} has format version {manifest['format_version']}, and this Inferdex reads "
                f"up to {FORMAT_VERSION}. Upgrade Inferdex, or run "
                f"`inferdex imports remove {folder.name}`."
            )
        return StoredImport(
            id=folder.name,
            imported_at=str(manifest["imported_at"]),
            has_graded_requests=manifest["has_graded_requests"],
            files=[SourceFile(**file) for file in manifest["files"]],
            parts=[Part(**part) for part in manifest["parts"]],
        )
    except FileNotFoundError:
        raise DamagedImportError(path, "is missing") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamagedImportError(path, "is damaged") from None


def verified_parts(workspace: Workspace) -> list[tuple[str, Path]]:
    """The kind and path of every stored Parquet file, each checked against its hash."""
    found = []
    for stored in list_imports(workspace):
        for part in stored.parts:
            path = workspace.imports / stored.id / part.name
            if not path.is_file():
                raise DamagedImportError(path, "is missing")
            if file_sha256(path) != part.sha256:
                raise DamagedImportError(path, "is damaged: it has changed since it was imported")
            found.append((part.kind, path))
    return found


def remove_import(workspace: Workspace, folder: Path) -> None:
    """Take an import out in one step, whatever its state. The caller holds the lock."""
    removed = workspace.scratch / "removed"
    shutil.rmtree(removed, ignore_errors=True)
    folder.rename(removed)
    sync_folder(workspace.imports)
    shutil.rmtree(removed, ignore_errors=True)


def file_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def sync_folder(folder: Path) -> None:
    """Make a folder's entries survive a power cut. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
