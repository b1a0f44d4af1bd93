"""The stored form: five kinds of row, each carrying its origin. All times are UTC."""

from typing import Literal, get_args

import polars as pl

from inferdex.kinds import battles, prices, requests, runs, scores

Kind = Literal["prices", "scores", "battles", "runs", "requests"]
KINDS: tuple[Kind, ...] = get_args(Kind)

ORIGIN = pl.Schema(
    {
        "source": pl.String(),  # Who published the rows (`litellm`), or else the file's format.
        "source_version": pl.String(),
        "captured_at": pl.Datetime("us"),  # When the source looked like this, if known.
        "imported_at": pl.Datetime("us"),  # Null in the embedded snapshot.
        "import_id": pl.String(),  # The folder's name, under imports/ or data/.
        "file_name": pl.String(),
        "file_sha256": pl.String(),
        "file_line": pl.Int64(),  # The row's line or position in its file, from 1.
    }
)

SCHEMAS: dict[Kind, pl.Schema] = {
    "prices": pl.Schema({**prices.COLUMNS, **ORIGIN}),
    "scores": pl.Schema({**scores.COLUMNS, **ORIGIN}),
    "battles": pl.Schema({**battles.COLUMNS, **ORIGIN}),
    "runs": pl.Schema({**runs.COLUMNS, **ORIGIN}),
    "requests": pl.Schema({**requests.COLUMNS, **ORIGIN}),
}


def conform(kind: Kind, rows: pl.DataFrame) -> pl.DataFrame:
    """Give `rows` exactly the stored columns of `kind`; those it lacks are null."""
    schema = SCHEMAS[kind]
    if unknown := set(rows.columns) - set(schema):
        raise ValueError(f"Not columns of {kind}: {sorted(unknown)}")
    return rows.with_columns(
        (pl.col(name) if name in rows.schema else pl.lit(None)).cast(dtype).alias(name)
        for name, dtype in schema.items()
    ).select(schema.names())
