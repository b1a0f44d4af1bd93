"""Read files into one new import: all of them, or none."""

import os
import re
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from inferdex import limits
from inferdex.errors import InferdexError, InputError
from inferdex.importing.finding import Found, as_plain_file, find_files, unpack_zip
from inferdex.importing.options import ImportOptions
from inferdex.importing.report import ImportReport
from inferdex.importing.writing import UNKNOWN_MODEL, ImportWriter
from inferdex.locking import locked, scratch_folder
from inferdex.readers.protocol import Format, InputFile, Notice, Rows, Skipped
from inferdex.readers.registry import formats, recognise
from inferdex.readers.tables.plain import why_unknown
from inferdex.storage.imports import SourceFile, file_sha256, list_imports
from inferdex.workspace import Workspace

# Told the files done, the files in all, and the rows so far.
Progress = Callable[[int, int, int], None]


def import_paths(
    workspace: Workspace | str | os.PathLike[str],
    paths: Iterable[str | os.PathLike[str]],
    options: ImportOptions | None = None,
    *,
    progress: Progress | None = None,
) -> ImportReport:
    """Store files, folders and globs in a workspace. After any error, nothing has been stored."""
    workspace = workspace if isinstance(workspace, Workspace) else Workspace(Path(workspace))
    options = options or ImportOptions()
    if options.format and options.format not in formats():
        known = ", ".join(sorted(formats()))
        raise InferdexError(f"There is no format {options.format!r}. The formats are {known}.")
    try:
        found = find_files([paths] if isinstance(paths, str | os.PathLike) else paths, workspace)
        with locked(workspace), scratch_folder(workspace, "import") as staging:
            return _Importer(workspace, staging, options, progress).run(found)
    except OSError as error:
        place = error.filename or workspace.root
        raise InferdexError(f"{place}: {error.strerror or error}. Nothing was imported.") from error


class _Importer:
    def __init__(
        self, workspace: Workspace, staging: Path, options: ImportOptions, progress: Progress | None
    ) -> None:
        self.workspace = workspace
        self.staging = staging
        self.options = options
        self.progress = progress or (lambda *_: None)
        self.report = ImportReport()
        self.writer = ImportWriter(staging / "new", options)
        self.files_done = self.files_in_all = self.rows_done = 0
        self.allowance = (
            0  # Bytes that the compressed members of the open archive may yet expand to.
        )
        self.stored: dict[str, list[tuple[str, SourceFile]]] = {}
        for stored in list_imports(workspace):
            for file in stored.files:
                self.stored.setdefault(file.sha256, []).append((stored.id, file))

    def run(self, found: list[Found]) -> ImportReport:
        self._take_all(found, in_archive=False)
        if self.report.files:
            self.writer.commit(self.workspace, self.report.files)
            self.report.import_id = self.writer.id
        elif not self.report.already_stored:
            raise InferdexError("\n".join(["Found nothing to import.", *self.report.lines()]))
        return self.report

    def _take_all(self, found: list[Found], *, in_archive: bool) -> None:
        self.files_in_all += len(found)
        scratch = self.staging / ("member" if in_archive else "file")
        for each in found:
            file = as_plain_file(each, scratch)
            if in_archive and file.path != each.path:
                self._spend_allowance(file)
            is_zip = file.head.startswith(b"PK\x03\x04")
            if file_format := self._format_of(file):
                self._take(file, file_format)
            elif is_zip and not in_archive:
                self.allowance = limits.expansion_allowance(each.path.stat().st_size)
                self._take_all(unpack_zip(file, scratch / "zip"), in_archive=True)
            else:
                self._pass_over(file, is_named=each.is_named)
            if file.path != each.path or is_zip:
                shutil.rmtree(scratch, ignore_errors=True)
            self.files_done += 1
            self.progress(self.files_done, self.files_in_all, self.rows_done)

    def _spend_allowance(self, file: InputFile) -> None:
        self.allowance -= file.path.stat().st_size
        if self.allowance < 0:
            raise limits.too_expansive(file.name)

    def _format_of(self, file: InputFile) -> Format | None:
        if not file.head.strip():
            return None
        if self.options.format:
            return formats()[self.options.format]
        return recognise(file)

    def _pass_over(self, file: InputFile, *, is_named: bool) -> None:
        cause = why_unknown(file, self.options.kind) if file.head.strip() else "it is empty"
        if is_named:
            raise InputError(file.name, cause)
        self.report.skipped_files[cause].append(file.name)

    def _take(self, file: InputFile, file_format: Format) -> None:
        source = SourceFile(
            self._stored_name(file),
            file_sha256(file.path),
            file_format.name,
            {},
            self.options.as_text(),
        )
        if reason := self._repeats(source):
            self.report.already_stored += 1
            self.report.skipped_files[reason].append(file.name)
            return
        requests_without_model = 0
        for item in file_format.read(file, self.options.for_readers()):
            match item:
                case Skipped(reason, count) if count:
                    self.report.skipped_records[reason] += count
                case Notice(text) if file.name not in self.report.notices[text][-1:]:
                    self.report.notices[text].append(file.name)
                case Rows(kind, rows) if self.options.kind not in (None, kind):
                    self.report.skipped_records[f"{kind}, not {self.options.kind}"] += rows.height
                case Rows(kind, rows) if rows.height:
                    if kind == "requests" and not self.options.model:
                        named = rows["model"].count() if "model" in rows.columns else 0
                        requests_without_model += rows.height - named
                    self.writer.add(kind, rows, source)
                    self.rows_done += rows.height
                    self.progress(self.files_done, self.files_in_all, self.rows_done)
        self._close(source, requests_without_model)

    def _stored_name(self, file: InputFile) -> str:
        """A download is known by its address, and not by where it lay for a moment."""
        url, name = self.options.url, Path(file.name).name
        return file.name if not url else url if url.endswith(name) else f"{url} ({name})"

    def _close(self, source: SourceFile, requests_without_model: int) -> None:
        if not source.rows:
            self.report.skipped_files["no rows to store"].append(source.name)
            return
        if requests_without_model == source.rows.get("requests"):
            raise InputError(source.name, "no request names its model. Give it with --model.")
        if requests_without_model:
            notice = f"requests that name no model are stored as model {UNKNOWN_MODEL!r}"
            self.report.notices[notice].append(source.name)
        self.report.files.append(source)
        self.stored.setdefault(source.sha256, []).append((self.writer.id, source))

    def _repeats(self, source: SourceFile) -> str | None:
        """Why this file adds nothing, if it does not."""
        for import_id, earlier in self.stored.get(source.sha256, []):
            # A price list that is unchanged on a later day is still news.
            if set(earlier.rows) == {"prices"} and _stated_date(earlier) != _stated_date(source):
                continue
            if import_id == self.writer.id:
                return "a copy of another file in this import"
            if earlier.options == source.options:
                return f"already stored by import {import_id}"
            return (
                f"already stored by import {import_id}, with other options. "
                f"To change them, first run `inferdex imports remove {import_id}`."
            )
        return None


def _stated_date(file: SourceFile) -> str | None:
    in_name = re.search(r"\d{4}-\d\d-\d\d", Path(file.name).name)
    return file.options.get("date") or (in_name[0] if in_name else None)
