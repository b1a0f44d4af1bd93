"""`inferdex build`: compute everything from the stored data."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

import typer

from inferdex.answers.build_summary import describe_build
from inferdex.building.build import build as build_workspace
from inferdex.database import connect
from inferdex.output import printable, tell
from inferdex.settings import read_settings

app = typer.Typer(add_completion=False)


@app.command()
def build(
    context: typer.Context,
    as_of: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Use only what was known by the end of this day."),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Refit the market even if its inputs have not changed.")
    ] = False,
    spark: Annotated[
        bool, typer.Option("--spark", help="Price and sum the requests on Spark, in local mode.")
    ] = False,
    master: Annotated[
        str | None, typer.Option(metavar="URL", help="Do so on the Spark cluster at this URL.")
    ] = None,
) -> None:
    """Build the database, and replace the old one only if every test passes."""
    workspace = context.obj
    settings = read_settings(workspace)
    if as_of:
        settings = replace(settings, variables=settings.variables | {"as_of": f"{as_of.date()}"})
    spark_master = master or ("local[*]" if spark else None)
    kept_market = build_workspace(workspace, settings, full=full, spark_master=spark_master)
    skipped = " The market's inputs had not changed, so its estimators were skipped."
    tell(f"Built {workspace.database}.{skipped if kept_market else ''}\n")
    with connect(workspace.root) as connection:
        print(printable("\n".join(describe_build(connection))))
