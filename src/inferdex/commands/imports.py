"""`inferdex imports`: list the stored imports, or remove some."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from inferdex.answers.names import find_name
from inferdex.errors import InferdexError
from inferdex.locking import locked
from inferdex.output import FormatOption, OutputFormat, Row, print_rows, tell
from inferdex.storage.imports import import_folders, read_manifest, remove_import

app = typer.Typer(add_completion=False)

IMPORT_COLUMNS = ["import_id", "imported_at", "kind", "rows", "files", "formats", "first_file"]
FILE_COLUMNS = ["import_id", "imported_at", "kind", "rows", "file", "format", "sha256"]
FilesOption = Annotated[bool, typer.Option("--files", help="Show one row per file.")]


@app.callback(invoke_without_command=True)
def imports(
    context: typer.Context,
    files: FilesOption = False,
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """List the stored imports, or remove some."""
    if context.invoked_subcommand is None:
        list_(context, files, output_format)


@app.command("list")
def list_(
    context: typer.Context,
    files: FilesOption = False,
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """List the stored imports, oldest first."""
    rows = [row for folder in import_folders(context.obj) for row in _rows(folder, by_file=files)]
    rows.sort(key=lambda row: str(row[1]))
    print_rows(FILE_COLUMNS if files else IMPORT_COLUMNS, rows, output_format)


def _rows(folder: Path, *, by_file: bool) -> Iterator[Row]:
    try:
        stored = read_manifest(folder)
    except InferdexError as error:
        tell(str(error))
        return
    for kind, count in stored.rows.items():
        start = (stored.id, stored.imported_at[:19], kind)
        files = [file for file in stored.files if kind in file.rows]
        if by_file:
            yield from ((*start, f.rows[kind], f.name, f.format, f.sha256) for f in files)
        else:
            formats = ", ".join(sorted({file.format for file in files}))
            yield (*start, count, len(files), formats, files[0].name)


@app.command()
def remove(
    context: typer.Context,
    import_ids: Annotated[list[str], typer.Argument(help="As `inferdex imports` lists them.")],
) -> None:
    """Remove imports. The files that they were read from are left alone."""
    with locked(context.obj):
        folders = {folder.name: folder for folder in import_folders(context.obj)}
        for name in sorted({find_name("import", each, folders) for each in import_ids}):
            remove_import(context.obj, folders[name])
            tell(f"Removed import {name}.")
    tell("Run `inferdex build` to update the tables.")
