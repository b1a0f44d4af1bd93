"""`inferdex compare`: which of two models costs less on the user's own requests."""

from typing import Annotated

import typer

from inferdex.answers.comparison import describe_comparisons, find_comparisons
from inferdex.database import connect
from inferdex.output import FormatOption, OutputFormat, print_rows, printable

app = typer.Typer(add_completion=False)


@app.command()
def compare(
    context: typer.Context,
    a: Annotated[str, typer.Argument(help="A model, or a label such as 'gpt-5 (high)'.")],
    b: Annotated[str, typer.Argument(help="The model to compare it with.")],
    workload: Annotated[
        str | None, typer.Option(help="One workload. Default: each that has both.")
    ] = None,
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """Say which of two models is cheaper on your tasks, by how much, how surely and why."""
    with connect(context.obj.root) as connection:
        comparisons = find_comparisons(connection, a, b, workload)
    if output_format is OutputFormat.TABLE:
        print(printable(describe_comparisons(comparisons)))
    else:
        rows = [list(each.pair.values()) for each in comparisons]
        print_rows(list(comparisons[0].pair), rows, output_format)
