"""`inferdex sql`: ask the finished database a question."""

import sys
from typing import Annotated

import duckdb
import typer

from inferdex.answers.catalogue import COLUMNS, TABLES, analyses, table_descriptions
from inferdex.answers.names import find_name
from inferdex.database import bound, connect, sql_name
from inferdex.output import FormatOption, OutputFormat, print_result, print_rows, tell

app = typer.Typer(add_completion=False)


@app.command()
def sql(
    context: typer.Context,
    query: Annotated[
        str | None,
        typer.Argument(help="A query, the name of an analysis or a table, or - to read a query."),
    ] = None,
    list_tables: Annotated[bool, typer.Option("--tables", help="List the public tables.")] = False,
    list_analyses: Annotated[
        bool, typer.Option("--analyses", help="List the ready analyses.")
    ] = False,
    describe: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Show a table's columns or an analysis's SQL."),
    ] = None,
    output_format: FormatOption = OutputFormat.TABLE,
) -> None:
    """Run a query or a ready analysis, or see what there is to query."""
    if list_analyses:
        questions = ((name, analysis.question) for name, analysis in analyses().items())
        print_rows(["name", "question"], questions, output_format)
        return
    with connect(context.obj.root) as connection:
        if describe:
            _describe(connection, describe, output_format)
        elif list_tables or not query:
            print_result(connection.execute(TABLES), output_format)
            tell(
                "\n`inferdex sql --describe NAME` shows a table; `--analyses` lists ready queries."
            )
        else:
            print_result(connection.execute(_statement(connection, query)), output_format)


def _statement(connection: duckdb.DuckDBPyConnection, query: str) -> str:
    if query == "-":
        return sys.stdin.read()
    if not query.isidentifier():
        return query
    statements = {name: f"from {sql_name(name)}" for name in table_descriptions(connection)}
    statements |= {name: analysis.query for name, analysis in analyses().items()}
    return statements[find_name("analysis or table", query, statements)]


def _describe(
    connection: duckdb.DuckDBPyConnection, name: str, output_format: OutputFormat
) -> None:
    tables, ready = table_descriptions(connection), analyses()
    name = find_name("table or analysis", name, [*tables, *ready])
    if name in ready:
        print(ready[name].query, end="")
    else:
        tell(f"{tables[name]}\n")
        print_result(connection.execute(bound(COLUMNS, {"name": name})), output_format)
