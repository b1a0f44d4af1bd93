"""Write one import into a staging folder, then move it into `imports/` in one step."""

import hashlib
import io
import json
import secrets
from collections import Counter, defaultdict
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from inferdex.importing.options import ImportOptions
from inferdex.kinds import KINDS, Kind, conform
from inferdex.readers.tables.finishing import file_title
from inferdex.storage import imports
from inferdex.storage.imports import Part, SourceFile, StoredImport
from inferdex.workspace import Workspace

# Batches wait until either count is reached, so memory is flat and small files share a part.
PART_ROWS = 400_000
PART_BATCHES = 2_000
UNKNOWN_MODEL = "unknown"


class ImportWriter:
    def __init__(self, folder: Path, options: ImportOptions) -> None:
        self._now = datetime.now(UTC).replace(tzinfo=None)
        self.id = f"{self._now:%Y%m%d}-{secrets.token_hex(3)}"
        self._folder = folder
        self._options = options
        self._waiting: dict[Kind, list[tuple[pl.DataFrame, SourceFile, int]]] = defaultdict(list)
        self._waiting_rows: Counter[Kind] = Counter()
        self._parts: list[Part] = []
        self._has_graded_requests = False
        folder.mkdir(parents=True)

    def add(self, kind: Kind, rows: pl.DataFrame, file: SourceFile) -> None:
        """Take a batch of a file's rows, and count them in `file`."""
        rows_before = file.rows.get(kind, 0)
        file.rows[kind] = rows_before + rows.height
        self._waiting[kind].append((rows, file, rows_before))
        self._waiting_rows[kind] += rows.height
        if self._waiting_rows[kind] >= PART_ROWS or len(self._waiting[kind]) >= PART_BATCHES:
            self._write_part(kind)

    def commit(self, workspace: Workspace, files: list[SourceFile]) -> None:
        for kind in KINDS:
            if self._waiting[kind]:
                self._write_part(kind)
        stored = StoredImport(
            self.id, self._now.isoformat(), self._has_graded_requests, files, self._parts
        )
        manifest = json.dumps({"format_version": imports.FORMAT_VERSION} | asdict(stored), indent=1)
        imports.write_durably(self._folder / imports.MANIFEST, f"{manifest}\n".encode())
        imports.sync_folder(self._folder)
        workspace.imports.mkdir(exist_ok=True)
        imports.sync_folder(workspace.root)
        self._folder.rename(workspace.imports / self.id)
        imports.sync_folder(workspace.imports)

    def _write_part(self, kind: Kind) -> None:
        rows = self._completed(kind)
        del self._waiting[kind], self._waiting_rows[kind]
        self._has_graded_requests |= kind == "requests" and rows["score"].count() > 0
        buffer = io.BytesIO()
        rows.write_parquet(buffer, compression_level=1, row_group_size=PART_ROWS // 4)
        content = buffer.getvalue()
        name = f"{kind}-{len(self._parts):05}.parquet"
        imports.write_durably(self._folder / name, content)
        self._parts.append(Part(name, kind, hashlib.sha256(content).hexdigest()))

    def _completed(self, kind: Kind) -> pl.DataFrame:
        """The waiting rows, with their origin and with blanks filled from the options."""
        frames, files, rows_before = zip(*self._waiting[kind], strict=True)
        batches = pl.DataFrame({"first": rows_before, "height": [len(f) for f in frames]})
        places = batches.with_row_index("batch").select(
            "batch", position=pl.int_ranges(pl.col("first"), pl.col("first") + pl.col("height"))
        )
        batch, position = places.explode("position").get_columns()

        def per_row(values: list[str]) -> pl.Series:
            return pl.Series(values).gather(batch)

        defaults = {
            "source": per_row([file.format for file in files]),
            "file_line": position + 1,
            **({"model": UNKNOWN_MODEL} if kind == "requests" else {}),
            **({"dataset": per_row([file_title(f.name) for f in files])} if kind == "runs" else {}),
            **self._options.defaults(kind),
        }
        overrides = {
            "imported_at": self._now,
            "import_id": self.id,
            "file_name": per_row([file.name for file in files]),
            "file_sha256": per_row([file.sha256 for file in files]),
            **self._options.overrides(kind),
        }
        return (
            conform(kind, pl.concat(frames, how="diagonal_relaxed"))
            .with_columns(
                *(pl.col(column).fill_null(pl.lit(value)) for column, value in defaults.items()),
            )
            .with_columns(pl.lit(value).alias(column) for column, value in overrides.items())
        )
