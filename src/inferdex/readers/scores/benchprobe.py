"""Epoch AI's benchmark hub as the one Parquet table that the benchprobe package ships."""

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows, Skipped
from inferdex.readers.scores.published import parquet_columns

TELLING_COLUMNS = {"model_id", "benchmark_id", "score", "evaluated_by", "archive_timestamp"}


def _read(file: InputFile, options: ReadOptions) -> Reading:
    # `score_divisor` is left alone: the scores have already been divided by it.
    try:
        rows = pl.read_parquet(file.path, glob=False).select(
            model=pl.col("model_id").cast(pl.String),
            benchmark=pl.col("benchmark_id").cast(pl.String),
            score=pl.col("score").cast(pl.Float64),
            scope=pl.lit("public"),
            release_date=pl.col("model_release_date").cast(pl.String).str.to_date("%F"),
            benchmark_release_date=pl.col("benchmark_release_date")
            .cast(pl.String)
            .str.to_date("%F"),
            evaluated_by=pl.col("evaluated_by").cast(pl.String),
            source=pl.lit("epoch"),
            captured_at=pl.col("archive_timestamp").str.to_datetime("%Y%m%dT%H%M%SZ"),
            file_line=pl.int_range(1, pl.len() + 1),
        )
    except pl.exceptions.PolarsError as error:
        raise InputError(file.name, str(error).splitlines()[0]) from error

    scored = rows.drop_nulls(["model", "benchmark", "score"])
    out_of_range = scored.filter(~pl.col("score").is_between(0, 1))
    if out_of_range.height:
        score, line = out_of_range.select("score", "file_line").row(0)
        raise InputError(file.name, f"score {score} is not between 0 and 1", line=line)
    yield Rows("scores", scored)
    if rows.height > scored.height:
        yield Skipped("no score between 0 and 1", rows.height - scored.height)


FORMAT = Format(
    name="benchprobe_scores",
    description="Epoch AI's benchmark scores as benchprobe's Parquet table",
    recognises=lambda file: parquet_columns(file) >= TELLING_COLUMNS,
    read=_read,
)
