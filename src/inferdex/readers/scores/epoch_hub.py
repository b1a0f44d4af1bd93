"""Epoch AI's benchmark hub: one CSV file per benchmark, named after it."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.protocol import Format, InputFile, Notice, Reading, ReadOptions, Rows, Skipped
from inferdex.readers.scores.published import beside, mentions, read_whole
from inferdex.readers.tables.finishing import file_title
from inferdex.readers.tables.times import read_dates
from inferdex.readers.tables.values import CellReader

MODEL, RELEASED, STARTED = "Model version", "Release date", "Started at"
METADATA = "benchmark_metadata.csv"
# For a hub with no metadata: the score's column and its factor, where these are not the first
# column of numbers and 1.
SCORE_COLUMNS = {
    "aider_polyglot_external": ("Percent correct", 0.01),
    "apex_agents_external": ("Mean score", 1.0),
    "fictionlivebench_external": ("16k token score", 1.0),
    "forecastbench_external": ("Overall score", 0.01),
    "geobench_external": ("ACW Country %", 1.0),
    "lech_mazur_writing_external": ("Mean score", 0.1),
    "live_bench_external": ("Global average", 0.01),
    "metr_time_horizons_external": ("average_score", 1.0),
    "os_world_external": ("Score", 0.01),
    "the_agent_company_external": ("% Resolved", 1.0),
}


def _is_benchmark(file: InputFile) -> bool:
    return mentions(file, MODEL, RELEASED, "Training compute")


def _is_metadata(file: InputFile) -> bool:
    return mentions(file, "source_file", "score_column", "random_baseline")


def _read(file: InputFile, options: ReadOptions) -> Reading:
    if _is_metadata(file):
        return
    benchmark = file_title(file.name)
    cells, reader = read_whole(file, options, [MODEL, RELEASED])
    scores = _scores(cells, reader, _stated_column(file, benchmark) or SCORE_COLUMNS.get(benchmark))
    if scores is None:
        yield Notice("its scores are not proportions, so it was left out")
        return
    reader.refuse(scores, ~scores.is_between(0, 1), "is not between 0 and 1")
    captured_at = options.date or _newest_entry(file)
    unknown = pl.repeat(None, cells.height, dtype=pl.String, eager=True)
    rows = pl.DataFrame(
        {
            "model": reader.text(cells[MODEL]),
            "score": scores,
            "release_date": read_dates(reader, cells[RELEASED]),
            "developer": reader.text(cells.get_column("Organization", default=unknown)),
            "file_line": reader.lines,
        }
    ).with_columns(
        benchmark=pl.lit(benchmark),
        evaluated_by=pl.lit("epoch" if STARTED in cells.columns else None, pl.String),
        source=pl.lit("epoch"),
        scope=pl.lit("public"),
        captured_at=pl.lit(captured_at, pl.Datetime("us")),
    )
    scored = rows.drop_nulls(["model", "score"])
    yield Rows("scores", scored)
    yield Skipped("no model version or no score", rows.height - scored.height)
    if captured_at and not options.date:
        yield Notice(
            f"the hub is dated {captured_at:%Y-%m-%d}, by its newest entry, and replaces only "
            "older copies. Give --date if you know when it was downloaded."
        )


def _stated_column(file: InputFile, benchmark: str) -> tuple[str, float] | None:
    if not (metadata := beside(file, METADATA)):
        return None
    cells, reader = read_whole(metadata, ReadOptions(), ["source_file", "score_column", "scale"])
    factors = reader.number(cells["scale"]).fill_null(1.0)
    stated = zip(cells["source_file"], cells["score_column"], factors, strict=True)
    return next(((c, f) for name, c, f in stated if c and name == f"{benchmark}.csv"), None)


def _scores(
    cells: pl.DataFrame, reader: CellReader, stated: tuple[str, float] | None
) -> pl.Series | None:
    """None where most scores are no proportions, as with ratings and dollars."""
    if stated and stated[0] not in cells.columns:
        raise InputError(reader.file_name, f"it lacks its score column, {stated[0]}")
    candidates = cells.columns[cells.columns.index(MODEL) + 1 : cells.columns.index(RELEASED)]
    numeric = (name for name in candidates if cells[name].str.contains(r"^[\d.,]+$").any())
    column, factor = stated or (next(numeric, ""), 1.0)
    if not column:
        return None
    scores = (reader.number(cells[column]) * factor).round(12)
    return scores if scores.is_between(0, 1).sum() * 2 >= scores.count() else None


def _newest_entry(file: InputFile) -> datetime | None:
    """The download has no date, but it cannot be older than the newest model or run in it."""
    paths = sorted({file.path, *file.path.parent.glob("*.csv")})
    return _newest_in(tuple((path, path.stat().st_mtime_ns) for path in paths if path.is_file()))


@lru_cache(maxsize=1)
def _newest_in(versions: tuple[tuple[Path, int], ...]) -> datetime | None:
    today, days = datetime.now(UTC).date(), []
    for file in (InputFile(path, path.name) for path, _ in versions):
        with suppress(InputError):  # A bad file is reported when its turn comes.
            if _is_benchmark(file):
                cells, reader = read_whole(file, ReadOptions(), [MODEL, RELEASED])
                for name in {RELEASED, STARTED} & set(cells.columns):
                    days += [day for day in read_dates(reader, cells[name]) if day and day <= today]
    return datetime.fromisoformat(max(days).isoformat()) if days else None


FORMAT = Format(
    name="epoch_hub",
    description="Epoch AI's benchmark hub, as a zip archive or a folder",
    recognises=lambda file: _is_benchmark(file) or _is_metadata(file),
    read=_read,
)
