"""The record that `fetch` keeps of the months that it could not recover from the archive."""

import polars as pl

from inferdex.limits import read_json
from inferdex.readers.prices import catalogue
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows

_SCHEMA = pl.Schema(
    {"source": pl.String(), "captured_at": pl.Datetime("us"), "gap_reason": pl.String()}
)


def recognises(file: InputFile) -> bool:
    return file.head.startswith(b'{"archive_gaps":')


def read(file: InputFile, options: ReadOptions) -> Reading:
    with catalogue.understood(file, "the record of gaps"):
        gaps = [
            (str(gap["source"]), catalogue.utc(gap["month"]), str(gap["reason"]))
            for gap in read_json(file.path, file.name)["archive_gaps"]
        ]
    yield Rows(
        "prices", pl.DataFrame(gaps, _SCHEMA, orient="row").with_columns(scope=pl.lit("market"))
    )


FORMAT = Format("archive_gaps", "Months that `fetch` could not recover", recognises, read, rank=40)
