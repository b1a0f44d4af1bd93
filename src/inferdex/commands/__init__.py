"""One module per command, each defining a Typer `app`. Only the command asked for is imported."""
