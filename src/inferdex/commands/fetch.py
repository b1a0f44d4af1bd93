"""`inferdex fetch`: bring the workspace's prices and scores up to date."""

from typing import Annotated

import typer

from inferdex.errors import InferdexError
from inferdex.output import tell

app = typer.Typer(add_completion=False)

SOURCES_HELP = (
    "Any of litellm, openrouter, models_dev, artificial_analysis, epoch, livebench and arena, "
    "which are the default; or archive, for past prices from the Internet Archive."
)


@app.command()
def fetch(
    context: typer.Context,
    sources: Annotated[list[str] | None, typer.Argument(help=SOURCES_HELP)] = None,
) -> None:
    """Download new prices and scores into the workspace."""
    from inferdex.fetching.sources import fetch_sources  # Keeps `inferdex --help` quick.

    if failed := fetch_sources(context.obj, sources or []):
        raise InferdexError(f"could not finish {', '.join(failed)}. What was stored is kept.")
    tell("Run `inferdex build` to use the new data.")
