"""`inferdex choose`: the cheapest model that is good enough, on a workload or a benchmark."""

from datetime import datetime
from typing import Annotated

import typer

from inferdex.answers.cheapest_run import print_cheapest_runs
from inferdex.answers.choice import CHOICE_COLUMNS, Bar, Choice, describe_choice, make_choice
from inferdex.database import connect
from inferdex.errors import InferdexError
from inferdex.output import FormatOption, OutputFormat, print_rows, printable, tell

app = typer.Typer(add_completion=False)


@app.command()
def choose(
    context: typer.Context,
    workload: Annotated[
        str | None, typer.Option(help="Choose from your own requests in this workload.")
    ] = None,
    benchmark: Annotated[
        str | None, typer.Option(help="Choose from published runs of this benchmark.")
    ] = None,
    min_accuracy: Annotated[
        float | None, typer.Option(help="The lowest mean score to accept, from 0 to 1.")
    ] = None,
    budget: Annotated[
        float | None,
        typer.Option(metavar="USD", help="The highest mean cost per task. For a workload."),
    ] = None,
    on: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], metavar="DATE", help="Only models out by then. For a benchmark."
        ),
    ] = None,
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """Name the cheapest model that meets a bar, the runners-up, and how sure the lead is."""
    if min_accuracy is not None and not 0 <= min_accuracy <= 1:
        raise InferdexError("--min-accuracy is a share from 0 to 1: write 80% as 0.8.")
    if budget is not None and not budget >= 0:
        raise InferdexError("--budget is an amount in US dollars per task, zero or more.")
    if benchmark is None:
        if on is not None:
            raise InferdexError("--on goes with --benchmark. For workloads, set `price_date`.")
        with connect(context.obj.root) as connection:
            choice = make_choice(connection, workload, Bar(min_accuracy, budget))
        _print_choice(choice, output_format)
    elif workload is not None or budget is not None:
        raise InferdexError("--benchmark goes with neither --workload nor --budget.")
    elif min_accuracy is None:
        raise InferdexError("--benchmark needs --min-accuracy.")
    else:
        with connect(context.obj.root) as connection:
            day = on.date() if on else None
            print_cheapest_runs(connection, benchmark, min_accuracy, day, output_format)


def _print_choice(choice: Choice, output_format: OutputFormat) -> None:
    if output_format is OutputFormat.TABLE:
        print(printable(describe_choice(choice)))
    else:
        rows = ([row[column] for column in CHOICE_COLUMNS] for row in choice.meeting)
        print_rows(CHOICE_COLUMNS, rows, output_format)
        tell(describe_choice(choice))
