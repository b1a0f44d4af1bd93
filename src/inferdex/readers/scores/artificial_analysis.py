"""Artificial Analysis's scores, as the CSV file that the benchprobe package ships."""

import polars as pl

from inferdex.readers.prices.catalogue import capture_time
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows, Skipped
from inferdex.readers.scores.published import mentions, read_whole
from inferdex.readers.tables.times import read_dates

# The file states no version. These two evaluations joined the index in this one.
VERSION, TELLING_COLUMNS = "v4.1", ("terminalbenchV21", "tauBanking")
INDEX, IS_ESTIMATE = "intelligenceIndex", "intelligenceIndexIsEstimated"
# By column: the benchmark, and its scale unless it is a proportion.
COLUMNS = {
    INDEX: ("artificial_analysis_published", "index"),
    "gdpval_elo": ("gdpval_aa", "elo"),
    "omniscience": ("omniscience_index", "index"),
    "tauBanking": ("tau_banking", None),
    "terminalbenchV21": ("terminal_bench_2.1", None),
    "scicode": ("scicode", None),
    "lcr": ("aa_lcr", None),
    "hle": ("hle", None),
    "gpqa": ("gpqa_diamond", None),
    "critpt": ("critpt", None),
}


def _read(file: InputFile, options: ReadOptions) -> Reading:
    required = ["slug", "releaseDate", "modelCreatorName", IS_ESTIMATE, *COLUMNS]
    cells, reader = read_whole(file, options, required)
    models = pl.DataFrame(
        {
            "model": reader.text(cells["slug"]),
            "release_date": read_dates(reader, cells["releaseDate"]),
            "developer": reader.text(cells["modelCreatorName"]),
            "file_line": reader.lines,
        }
    ).with_columns(
        version=pl.lit(VERSION),
        source=pl.lit("artificial_analysis"),
        scope=pl.lit("public"),
        evaluated_by=pl.lit("artificial_analysis"),
        captured_at=pl.lit(capture_time(file, options), pl.Datetime("us")),
    )
    reader.refuse(cells["slug"], models["model"].is_null(), "is empty")
    is_estimate = reader.truth(cells[IS_ESTIMATE]).fill_null(False)
    for column, (benchmark, scale) in COLUMNS.items():
        scores = reader.number(cells[column])
        if scale is None:
            reader.refuse(cells[column], ~scores.is_between(0, 1), "is not between 0 and 1")
        rows = models.with_columns(
            score=scores, benchmark=pl.lit(benchmark), scale=pl.lit(scale, pl.String)
        )
        measured = rows.filter(~is_estimate) if column == INDEX else rows
        yield Rows("scores", measured.drop_nulls("score"))
    yield Skipped("an index value that the site marks as an estimate", int(is_estimate.sum()))


FORMAT = Format(
    name="artificial_analysis_scores",
    description="Artificial Analysis's scores as benchprobe's CSV table",
    recognises=lambda file: mentions(file, "slug", "gdpval_elo", *TELLING_COLUMNS),
    read=_read,
)
