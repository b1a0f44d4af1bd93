"""The billed OpenRouter calls, and the endpoints' prices, that the argrouter package ships."""

import polars as pl

from inferdex.errors import InputError
from inferdex.readers.package_csv import has_columns, read_columns
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Rows, Skipped

CALL_COLUMNS = pl.Schema(
    {
        **dict.fromkeys(["run", "model", "workload", "arm", "served", "finish"], pl.String()),
        **dict.fromkeys(
            ["prompt_tokens", "completion_tokens", "reasoning_tokens", "cached_tokens"], pl.Int64()
        ),
        "cost_usd": pl.Float64(),
    }
)
PRICE_COLUMNS = pl.Schema(
    {
        **dict.fromkeys(["run", "model", "provider", "tag"], pl.String()),
        **dict.fromkeys(["p_in", "p_out", "p_cache_read"], pl.Float64()),
    }
)
# A run is named for the time at which it began.
RUN_START = pl.col("run").str.to_datetime("%Y%m%d-%H%M%S", strict=False)


def _recognises(file: InputFile) -> bool:
    return has_columns(file, CALL_COLUMNS) or has_columns(file, PRICE_COLUMNS)


def _read(file: InputFile, options: ReadOptions) -> Reading:
    return _read_calls(file) if has_columns(file, CALL_COLUMNS) else _read_prices(file)


def _refuse(file: InputFile, rows: pl.DataFrame, is_bad: pl.Expr, cause: str) -> None:
    if lines := rows.filter(is_bad)["file_line"].to_list():
        raise InputError(file.name, cause, line=lines[0])


def _read_runs(file: InputFile, columns: pl.Schema) -> pl.DataFrame:
    rows = read_columns(file, columns, required=["run", "model"])
    _refuse(file, rows, RUN_START.is_null(), "run is not a time such as 20260131-235900")
    return rows


def _read_calls(file: InputFile) -> Reading:
    rows = _read_runs(file, CALL_COLUMNS)
    fresh = pl.col("prompt_tokens") - pl.col("cached_tokens").fill_null(0)
    _refuse(file, rows, fresh < 0, "cached_tokens is more than prompt_tokens")
    calls = rows.select(
        "model",
        "workload",
        "file_line",
        timestamp=RUN_START,
        provider="served",
        label="arm",
        finish_reason="finish",
        calls=1,
        fresh_input_tokens=fresh,
        cache_read_tokens="cached_tokens",
        output_tokens="completion_tokens",
        # Some hosts count reasoning with another tokenizer, but bill only the completion.
        reasoning_tokens=pl.col("reasoning_tokens").clip(upper_bound="completion_tokens"),
        billed_usd="cost_usd",
    )
    yield Rows("requests", calls)


def _read_prices(file: InputFile) -> Reading:
    rows = _read_runs(file, PRICE_COLUMNS)
    # A call names its host, not the endpoint. Regional and faster endpoints cost more and must be
    # asked for, so the host's price is that of its cheapest.
    prices = (
        rows.sort(pl.col("p_in") + pl.col("p_out"), "file_line", nulls_last=True)
        .unique(["run", "model", "provider"], keep="first")
        .sort("file_line")
        .select(
            "model",
            "provider",
            "file_line",
            scope=pl.lit("example"),
            valid_from=RUN_START,
            input_usd_per_mtok="p_in",
            output_usd_per_mtok="p_out",
            cache_read_usd_per_mtok="p_cache_read",
        )
    )
    yield Rows("prices", prices)
    if rows.height > prices.height:
        yield Skipped("a further endpoint of the same host", rows.height - prices.height)


FORMAT = Format(
    name="argrouter",
    description="argrouter's billed OpenRouter calls, or its endpoint prices",
    recognises=_recognises,
    read=_read,
)
