"""The `inferdex` command."""

import importlib
import sys
from pathlib import Path
from typing import Annotated, Any

import duckdb
import typer
from typer.core import TyperGroup

from inferdex.errors import InferdexError
from inferdex.workspace import Workspace

COMMANDS_DIR = Path(__file__).parent / "commands"


class LazyCommands(TyperGroup):
    """Imports a command only when it runs, so that a query never pays for dbt or scipy."""

    @staticmethod
    def _modules() -> dict[str, str]:
        # `import` is a keyword, so its module is `import_`.
        return {path.stem.rstrip("_"): path.stem for path in COMMANDS_DIR.glob("[a-z]*.py")}

    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self._modules())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self._modules():
            return None
        module = importlib.import_module(f"inferdex.commands.{self._modules()[cmd_name]}")
        command = typer.main.get_command(module.app)
        command.name = cmd_name
        return command


app = typer.Typer(
    cls=LazyCommands, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
)


@app.callback()
def choose_workspace(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Option("-C", "--workspace", help="The workspace folder.", file_okay=False)
    ] = Path(),
) -> None:
    """What does AI cost, and how fast is that changing?"""
    context.obj = Workspace(folder)


def main() -> None:
    try:
        app(prog_name="inferdex")
    except (InferdexError, duckdb.Error, OSError) as error:
        sys.exit(f"Error: {error}")
