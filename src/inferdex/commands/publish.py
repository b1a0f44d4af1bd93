"""`inferdex publish`: freeze the public results."""

from typing import Annotated

import typer

from inferdex.output import tell

app = typer.Typer(add_completion=False)


@app.command()
def publish(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The release's name, such as 2027-01.")],
) -> None:
    """Freeze the last build's public results as Parquet and CSV. Your own data stays out."""
    from inferdex.releasing.publish import publish as publish_release  # Keeps `--help` quick.

    folder = publish_release(context.obj, name)
    tell(f"Published {folder}. Later builds list what has moved since in the table `revisions`.")
