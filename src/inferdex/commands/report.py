"""`inferdex report`: the findings as one HTML file."""

from pathlib import Path
from typing import Annotated

import typer

from inferdex.database import connect
from inferdex.errors import InferdexError
from inferdex.output import tell

app = typer.Typer(add_completion=False)


@app.command()
def report(
    context: typer.Context,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Default: report.html in the workspace.", dir_okay=False
        ),
    ] = None,
    figures: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Also write each chart here as SVG and PNG.", file_okay=False
        ),
    ] = None,
) -> None:
    """Write a page of charts that opens with no network."""
    # `inferdex --help` imports every command, and should not wait for Altair.
    from inferdex.report.images import write_images
    from inferdex.report.page import render_page
    from inferdex.report.sections import compose_report

    workspace = context.obj
    page = output or workspace.root / "report.html"
    with connect(workspace.root) as connection:
        if page.exists() and page.samefile(workspace.database):
            raise InferdexError(f"{page} is the database. Give --output another name.")
        contents = compose_report(connection)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(render_page(contents, workspace.scratch), encoding="utf-8")
    tell(f"Wrote {page}")
    if figures:
        tell(f"Wrote {write_images(contents, figures)} charts to {figures}, as SVG and PNG")
