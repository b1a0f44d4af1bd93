"""`inferdex import`: store files in the workspace."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated

import typer
from rich.console import Console

from inferdex.importing import ImportOptions, import_paths
from inferdex.importing.importer import Progress
from inferdex.importing.options import Scope
from inferdex.kinds import Kind
from inferdex.output import tell
from inferdex.readers.registry import formats

app = typer.Typer(add_completion=False)

FORMAT_LIST = "\n".join(f"{name}: {each.description}" for name, each in sorted(formats().items()))


def _parse_date(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter("write it like 2026-03-14 or 2026-03-14T09:30:00Z") from None


@app.command(epilog=f"Formats\n\n{FORMAT_LIST}")
def import_(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(help="Files, folders or globs, compressed or not.")],
    *,
    kind: Annotated[Kind | None, typer.Option(help="Store only this kind of row.")] = None,
    file_format: Annotated[
        str | None, typer.Option("--format", help="Read every file as this format.")
    ] = None,
    date: Annotated[
        datetime | None,
        typer.Option(
            "--date", parser=_parse_date, metavar="DATE", help="The time of rows that have none."
        ),
    ] = None,
    workload: Annotated[str | None, typer.Option(help="For requests that name none.")] = None,
    provider: Annotated[
        str | None, typer.Option(help="For requests and prices that name none.")
    ] = None,
    model: Annotated[str | None, typer.Option(help="For requests that name none.")] = None,
    label: Annotated[str | None, typer.Option(help="For requests that have none.")] = None,
    dataset: Annotated[str | None, typer.Option(help="For runs that name none.")] = None,
    source: Annotated[str | None, typer.Option(help="Who published the files.")] = None,
    scope: Annotated[
        Scope | None, typer.Option(help="Whether prices and scores join the public data.")
    ] = None,
    decimal_comma: Annotated[
        bool | None,
        typer.Option("--decimal-comma/--decimal-point", help="How a table writes numbers."),
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How a table writes dates.")
    ] = None,
) -> None:
    """Store usage logs, prices, scores, battles or runs. After an error nothing is stored."""
    options = ImportOptions(
        kind=kind,
        format=file_format,
        date=date,
        workload=workload,
        provider=provider,
        model=model,
        label=label,
        dataset=dataset,
        source=source,
        scope=scope,
        decimal_comma=decimal_comma,
        day_first=day_first,
    )
    with _progress_line() as progress:
        report = import_paths(context.obj, paths, options, progress=progress)
    for line in report.lines():
        tell(line)
    if report.import_id:
        tell(f"Stored as import {report.import_id}. Run `inferdex build` to update the tables.")
    else:
        tell("There was nothing new to store.")


@contextmanager
def _progress_line() -> Iterator[Progress]:
    """Shown only on a terminal."""
    with Console(stderr=True).status("Finding files") as status:
        yield lambda done, files, rows: status.update(f"{done:,} of {files:,} files, {rows:,} rows")
