"""The runs of Aider's code editing and refactoring leaderboards, with their costs."""

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.package_csv import has_columns, read_columns
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows

DATE_COLUMNS = ["release", "run_date"]
COLUMNS = pl.Schema(
    {
        **dict.fromkeys(["benchmark", "model", "effort", "excluded"], pl.String()),
        **dict.fromkeys(DATE_COLUMNS, pl.String()),
        **dict.fromkeys(["acc", "cost_usd"], pl.Float64()),
        "n": pl.Int64(),
    }
)
EXCLUSIONS = {
    "no_cost": "the cost is unknown",
    "partial_run": "only part of the benchmark was run",
    "local_model_at_api_price": "a local model was costed at an API's price",
}


def _read(file: InputFile, options: ReadOptions) -> Reading:
    rows = read_columns(file, COLUMNS, required=["benchmark", "model", "acc"])
    if lines := rows.filter(pl.col("acc") > 1)["file_line"].to_list():
        raise InputError(file.name, "acc is not between 0 and 1", line=lines[0])
    for name in DATE_COLUMNS:
        dates = rows[name].str.to_date("%Y-%m-%d", strict=False)
        if lines := rows.filter(dates.is_null() & rows[name].is_not_null())["file_line"].to_list():
            raise InputError(file.name, f"{name} is not a date such as 2024-05-01", line=lines[0])
        rows = rows.with_columns(dates)
    runs = rows.select(
        "benchmark",
        "model",
        "effort",  # Aider's edit format, which like an effort is a way to run one model.
        "cost_usd",
        "file_line",
        source=pl.lit("aider"),
        dataset=pl.lit("aider"),
        accuracy="acc",
        release_date="release",
        n_samples="n",
        captured_at=pl.col("run_date").cast(pl.Datetime("us")),
        excluded_reason=pl.col("excluded").replace(EXCLUSIONS),
    )
    yield Rows("runs", runs)


FORMAT = Format(
    name="aider_runs",
    description="Aider's leaderboard runs, with a cost per task",
    recognises=lambda file: has_columns(file, COLUMNS),
    read=_read,
)
