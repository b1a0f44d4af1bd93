"""`inferdex docs`: dbt's lineage site as one file."""

from pathlib import Path
from typing import Annotated

import typer

from inferdex.building.lineage import write_lineage_site
from inferdex.output import tell
from inferdex.settings import read_settings

app = typer.Typer(add_completion=False)


@app.command()
def docs(
    context: typer.Context,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Default: lineage.html in the workspace.", dir_okay=False
        ),
    ] = None,
) -> None:
    """Write a page with every table's description, SQL and lineage."""
    workspace = context.obj
    page = output or workspace.root / "lineage.html"
    write_lineage_site(workspace, read_settings(workspace), page)
    tell(f"Wrote {page}")
