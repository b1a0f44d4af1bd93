"""Arena's votes as counts for each pair of models, as the leaderbot package ships them."""

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.prices.catalogue import capture_time, understood
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows
from inferdex.readers.requests.records import marked_by, read_document
from inferdex.readers.tables.finishing import file_title

OUTCOMES = ("model_a", "model_b", "tie", "both_bad")
SCHEMA = pl.Schema(
    dict.fromkeys(["model_a", "model_b", "winner"], pl.String())
    | dict.fromkeys(["votes", "file_line"], pl.Int64())
)


def _read(file: InputFile, options: ReadOptions) -> Reading:
    document = read_document(file)
    with understood(file, "the table of counts"):
        models = dict(enumerate(document["models"]))
        pairs = enumerate(zip(document["X"], document["Y"], strict=True), 1)
        counted = [
            (models[a], models[b], winner, votes, position)
            for position, ((a, b), counts) in pairs
            for winner, votes in zip(OUTCOMES[: len(counts)], counts, strict=True)
        ]
        rows = pl.DataFrame(
            pl.Series(name, [row[place] for row in counted], dtype)
            for place, (name, dtype) in enumerate(SCHEMA.items())
        )
    at_fault = rows.filter(pl.any_horizontal(pl.all().is_null(), pl.col("votes") < 0))
    if at_fault.height:
        raise InputError(file.name, f"pair {at_fault['file_line'][0]} has no name or a bad count")
    yield Rows(
        "battles",
        rows.filter(pl.col("votes") > 0).with_columns(
            board=pl.lit(file_title(file.name)),
            source=pl.lit("arena"),
            captured_at=pl.lit(capture_time(file, options), pl.Datetime("us")),
        ),
    )


FORMAT = Format(
    name="arena_pair_counts",
    description="Arena's votes as leaderbot's counts by pair",
    recognises=marked_by(rb'"models"\s*:\s*\[\s*"', rb'"X"\s*:\s*\[\s*\['),
    read=_read,
    rank=45,
)
