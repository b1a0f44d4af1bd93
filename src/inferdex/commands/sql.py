"""`inferdex sql`: ask the finished database a question."""

from typing import Annotated

import typer

from inferdex.database import connect
from inferdex.output import FormatOption, OutputFormat, print_result

app = typer.Typer(add_completion=False)


@app.command()
def sql(
    context: typer.Context,
    query: Annotated[str, typer.Argument(help="A SQL query.")],
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """Run a query against the database."""
    with connect(context.obj.root) as connection:
        print_result(connection.execute(query), output_format)
