"""`inferdex spend`: what the logged requests cost."""

from datetime import datetime
from typing import Annotated

import typer

from inferdex.answers.spend import Grouping, print_spend
from inferdex.database import connect
from inferdex.errors import InferdexError
from inferdex.output import FormatOption, OutputFormat

app = typer.Typer(add_completion=False)


@app.command()
def spend(
    context: typer.Context,
    by: Annotated[
        list[Grouping] | None,
        typer.Option(help="What to group by; may be repeated. Default: model."),
    ] = None,
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The first day to count.")
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The last day to count.")
    ] = None,
    timezone: Annotated[
        str, typer.Option(help="Where days begin and end, such as Europe/Paris.")
    ] = "UTC",
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """Show what was spent, what caching saved and what could not be priced."""
    if since and until and since > until:
        raise InferdexError(f"--since {since.date()} is after --until {until.date()}.")
    period = (since.date() if since else None, until.date() if until else None)
    with connect(context.obj.root) as connection:
        print_spend(connection, by or [Grouping.MODEL], period, timezone, output_format)
