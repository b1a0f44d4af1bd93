"""`inferdex price`: what a model has been listed at."""

from datetime import datetime
from typing import Annotated

import typer

from inferdex.answers.price_history import print_price_history
from inferdex.database import connect
from inferdex.output import FormatOption, OutputFormat

app = typer.Typer(add_completion=False)


@app.command()
def price(
    context: typer.Context,
    model: Annotated[str, typer.Argument(help="A model's name, as any source spells it.")],
    on: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Only the prices of this day.")
    ] = None,
    provider: Annotated[str | None, typer.Option(help="Only this seller's prices.")] = None,
    every_listing: Annotated[
        bool, typer.Option("--all", help="Also show regional and fine-tuned listings.")
    ] = False,
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """Show a model's price history, in US dollars per million tokens, with origins."""
    with connect(context.obj.root) as connection:
        print_price_history(
            connection,
            model,
            on=on.date() if on else None,
            provider=provider,
            every_listing=every_listing,
            output_format=output_format,
        )
