"""The graded queries, and the models' prices, that the paretobandit package ships.

Neither file has dates, and the queries have a cost but no token counts.
"""

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.package_csv import has_columns, read_columns
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows

QUERY_COLUMNS = pl.Schema(
    {
        **dict.fromkeys(["model", "dataset", "query_id"], pl.String()),
        **dict.fromkeys(["cost_usd", "reward"], pl.Float64()),
    }
)
PRICE_COLUMNS = pl.Schema(
    {"model_id": pl.String(), "input_cost_per_m": pl.Float64(), "output_cost_per_m": pl.Float64()}
)


def _recognises(file: InputFile) -> bool:
    return has_columns(file, QUERY_COLUMNS) or has_columns(file, PRICE_COLUMNS)


def _read(file: InputFile, options: ReadOptions) -> Reading:
    if has_columns(file, QUERY_COLUMNS):
        yield Rows("requests", _queries(file))
    else:
        yield Rows("prices", _prices(file))


def _queries(file: InputFile) -> pl.DataFrame:
    rows = read_columns(file, QUERY_COLUMNS, required=["model"])
    if lines := rows.filter(pl.col("reward") > 1)["file_line"].to_list():
        raise InputError(file.name, "reward is not between 0 and 1", line=lines[0])
    # `bbh/snarks` is a subject within one workload; some subjects have a single query.
    dataset = pl.col("dataset").str.splitn("/", 2).struct
    return rows.select(
        "model",
        "file_line",
        workload=dataset.field("field_0"),
        label=dataset.field("field_1"),
        task="query_id",
        calls=1,
        billed_usd="cost_usd",
        score="reward",
    )


def _prices(file: InputFile) -> pl.DataFrame:
    return read_columns(file, PRICE_COLUMNS, required=["model_id"]).select(
        "file_line",
        model="model_id",
        scope=pl.lit("example"),
        input_usd_per_mtok="input_cost_per_m",
        output_usd_per_mtok="output_cost_per_m",
    )


FORMAT = Format(
    name="paretobandit",
    description="paretobandit's graded queries, or its models' prices",
    recognises=_recognises,
    read=_read,
)
