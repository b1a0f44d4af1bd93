"""One release of LiveBench: `table_DATE.csv`, with `categories_DATE.json` beside it."""

import re
from pathlib import Path

import polars as pl

from inferdex import limits
from inferdex.errors import InputError
from inferdex.readers.prices.catalogue import understood
from inferdex.readers.protocol import Format, InputFile, Notice, Reading, ReadOptions, Rows, Skipped
from inferdex.readers.scores.published import beside, mentions, read_whole

LASTING_TASKS = ("AMPS_Hard", "tablejoin", "typos")  # In every release so far.
RELEASE = re.compile(r"(20\d\d)[_-](\d\d)[_-](\d\d)")


def _read(file: InputFile, options: ReadOptions) -> Reading:
    if file.head.lstrip().startswith(b"{") or mentions(file, "nq_"):
        return  # The categories, which are read with their table, or the costs.
    if not (release := RELEASE.search(Path(file.name).name)):
        raise InputError(file.name, "its name must give the release, as in table_2024_11_25.csv")
    categories = _categories(file, f"categories_{release[0]}.json")
    cells, reader = read_whole(file, options, ["model", *categories])
    models = reader.text(cells["model"])
    reader.refuse(models, models.is_null(), "is empty")
    tasks = []
    for task, category in categories.items():
        percent = reader.number(cells[task])
        reader.refuse(cells[task], ~percent.is_between(0, 100), "is not between 0 and 100")
        columns = {"model": models, "score": percent / 100, "file_line": reader.lines}
        tasks.append(pl.DataFrame(columns | {"benchmark": task, "category": category}))
    rows = pl.concat(tasks).with_columns(
        version=pl.lit("-".join(release.groups())),
        source=pl.lit("livebench"),
        scope=pl.lit("public"),
        evaluated_by=pl.lit("livebench"),
    )
    yield Rows("scores", rows.drop_nulls("score"))
    yield Skipped("no score", rows["score"].null_count())
    if unused := [name for name in cells.columns if name not in {"model", *categories}]:
        yield Notice(f"tasks in no category were ignored: {', '.join(unused)}")


def _categories(table: InputFile, name: str) -> dict[str, str]:
    """Each task's category."""
    if not (file := beside(table, name)):
        raise InputError(table.name, f"it needs {name} in the same folder")
    with understood(file, "the list of categories"):
        listed = limits.read_json(file.path, file.name).items()
        categories = {task.strip(): category for category, tasks in listed for task in tasks}
    if not categories:
        raise InputError(file.name, "it lists no tasks")
    return categories


def _recognises(file: InputFile) -> bool:
    # A plain table or a log may name the same tasks, but in its rows.
    first_line = file.head.partition(b"\n")[0]
    is_table = b"model" in first_line[:12] and b"{" not in first_line and b"typos" in first_line
    is_categories = Path(file.name).name.startswith("categories")
    return (is_table or is_categories) and mentions(file, *LASTING_TASKS)


FORMAT = Format(
    name="livebench",
    description="LiveBench's table_DATE.csv, with categories_DATE.json beside it",
    recognises=_recognises,
    read=_read,
)
