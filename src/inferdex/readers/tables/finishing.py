"""From a plain table's typed columns to the stored columns, with each kind's own rules."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from inferdex.errors import InputError
from inferdex.kinds import Kind
from inferdex.readers.protocol import ReadOptions
from inferdex.readers.tables.cells import column_key
from inferdex.readers.tables.values import CellReader

TOKENS_PER_UNIT = {
    **dict.fromkeys(["", "1"], 1),
    **dict.fromkeys(["k", "1k", "1000", "thousand"], 1_000),
    **dict.fromkeys(["m", "1m", "1000000", "million", "1million"], 1_000_000),
}
CURRENCY_SIGNS = {"$": "USD", "US$": "USD", "€": "EUR", "£": "GBP"}
WINNERS = {
    **dict.fromkeys(["modela", "a"], "model_a"),
    **dict.fromkeys(["modelb", "b"], "model_b"),
    **dict.fromkeys(["tie", "draw"], "tie"),
    **dict.fromkeys(["bothbad", "tiebothbad"], "both_bad"),
}
CACHE_COLUMNS = ["cache_read_tokens", "cache_write_tokens"]
INPUT_ADVICE = (
    "Rename it to fresh_input_tokens if it leaves them out, "
    "or to input_tokens_with_cache if it counts them."
)


@dataclass(frozen=True)
class Batch:
    rows: pl.DataFrame  # Typed, under the kind's column names.
    cells: pl.DataFrame  # As read, under the file's.
    headers: dict[str, str]  # The file's name for each column of `rows`.
    reader: CellReader
    options: ReadOptions

    def refuse(self, column: str, at_fault: pl.Expr, cause: str) -> None:
        if column in self.headers:
            mask = self.rows.select(at_fault).to_series()
            self.reader.refuse(self.cells[self.headers[column]], mask, cause)

    def column(self, name: str, dtype: type[pl.DataType] = pl.String) -> pl.Expr:
        return pl.col(name) if name in self.headers else pl.lit(None, dtype)

    def require(self, *columns: str) -> None:
        for column in columns:
            self.refuse(column, pl.col(column).is_null(), "is empty")


def _prices(batch: Batch) -> pl.DataFrame:
    name = batch.reader.file_name
    batch.require("model")
    if batch.options.date is None:
        if "valid_from" not in batch.headers:
            raise InputError(name, "prices need a valid_from column, or --date")
        batch.require("valid_from")
    unit_words = r"usd|per|tokens?|toks?|[\W_]"
    unit = batch.column("unit").str.to_lowercase().str.replace_all(unit_words, "")
    tokens = unit.replace_strict(TOKENS_PER_UNIT, default=None, return_dtype=pl.Float64)
    is_unknown = tokens.is_null() | ((unit == "") & ~batch.column("unit").str.contains("(?i)tok"))
    units = "per_token, per_1k_tokens or per_1m_tokens"
    batch.refuse("unit", unit.is_not_null() & is_unknown, f"is not {units}")

    prices = []
    for column in (each for each in batch.headers if each.endswith("_per_mtok")):
        key = column_key(batch.headers[column])
        named = (
            1 if key.endswith("pertoken") else 1e6 if re.search("mtok|1m|million", key) else None
        )
        per = tokens.fill_null(pl.lit(named, pl.Float64))
        cause = f"has no unit. Name the column {column}, or add a unit column ({units})."
        batch.refuse(column, pl.col(column).is_not_null() & per.is_null(), cause)
        prices.append((pl.col(column) * (1e6 / per)).round(12))
    currency = batch.column("currency").str.to_uppercase().replace(CURRENCY_SIGNS)
    batch.refuse("currency", ~currency.str.contains("^[A-Z]{3}$"), "is not a code such as USD")
    valid_from = batch.column("valid_from", pl.Datetime)
    return batch.rows.with_columns(
        *prices,
        currency=pl.when(currency != "USD").then(currency),
        valid_from=valid_from.fill_null(pl.lit(batch.options.date, pl.Datetime)),
        scope=pl.lit("own"),
    ).drop("unit", strict=False)


def _scores(batch: Batch) -> pl.DataFrame:
    batch.require("model", "benchmark")
    return batch.rows.with_columns(scope=pl.lit("own"))


def _runs(batch: Batch) -> pl.DataFrame:
    batch.require("model", "benchmark")
    batch.refuse("cost_usd", pl.col("cost_usd") < 0, "is negative")
    batch.refuse("guess_floor", pl.col("guess_floor") >= 1, "must be below 1")
    return batch.rows


def style_columns(header: list[str]) -> dict[str, tuple[str, str]]:
    """Pairs of columns `NAME_a` and `NAME_b`, by name, but for those known to hold no counts."""
    names = {re.sub(r"[\W_]+", "_", each.strip().lower()): each for each in header}
    return {
        key[:-2]: (names[key], names[f"{key[:-2]}_b"])
        for key in names
        if key.endswith("_a")
        and f"{key[:-2]}_b" in names
        and not re.search(r"^(model|conversation|response|answer|text|winner.*)_a$|(^|_)id_a$", key)
    }


def _battles(batch: Batch) -> pl.DataFrame:
    batch.require("model_a", "model_b", "winner")
    spelled = pl.col("winner").str.to_lowercase().str.replace_all(r"[\W_]", "")
    winner = pl.coalesce(
        pl.when(pl.col("winner") == pl.col("model_a")).then(pl.lit("model_a")),
        pl.when(pl.col("winner") == pl.col("model_b")).then(pl.lit("model_b")),
        spelled.replace_strict(WINNERS, default=None),
    )
    batch.refuse("winner", winner.is_null(), "is not model_a, model_b, tie or both_bad")
    styles = []
    for name, pair in style_columns(batch.cells.columns).items():
        a, b = (batch.reader.number(batch.cells[each], is_whole=True) for each in pair)
        for counts in (a, b):
            batch.reader.refuse(counts, counts < 0, "is negative")
        styles.append(pl.struct(name=pl.lit(name), a=a, b=b))
    board = batch.column("board").fill_null(pl.lit(file_title(batch.reader.file_name)))
    rows = batch.rows.with_columns(winner=winner, board=board)
    return rows.with_columns(style=pl.concat_list(styles)) if styles else rows


def file_title(name: str) -> str:
    """A file's name without its folder and extensions."""
    return re.sub(r"(\.[A-Za-z][A-Za-z0-9]*)+$", "", Path(name).name) or name


def _requests(batch: Batch) -> pl.DataFrame:
    if batch.rows.get_column("model", default=pl.Series()).count():
        batch.require("model")
    batch.refuse("billed_usd", pl.col("billed_usd") < 0, "is negative")
    role = batch.column("role").str.to_lowercase().replace("assistant", "solver")
    batch.refuse("role", ~role.is_in(["solver", "grader"]), "is neither solver nor grader")

    def count(name: str) -> pl.Expr:
        return batch.column(name, pl.Int64)

    written = pl.coalesce(count("cache_write_tokens"), count("cache_write_1h_tokens"))
    cause = "is more than cache_write_tokens, of which it is a part"
    batch.refuse("cache_write_1h_tokens", count("cache_write_1h_tokens") > written, cause)
    cached = count("cache_read_tokens").fill_null(0) + written.fill_null(0)
    fresh = _fresh_input(batch, cached)
    # Some providers count reasoning beside the output, which only their total gives away.
    output, reasoning = count("output_tokens"), count("reasoning_tokens")
    is_beside = count("total_tokens") == fresh + cached + output + reasoning
    is_one_call = batch.column("request_id").is_not_null()
    trial = pl.concat_str(batch.column("run_id"), batch.column("trial"), separator="-")
    return batch.rows.with_columns(
        fresh_input_tokens=fresh,
        cache_write_tokens=written,
        output_tokens=pl.when(is_beside).then(output + reasoning).otherwise(output),
        calls=pl.coalesce(count("calls"), pl.when(is_one_call).then(1)),
        trial=pl.coalesce(trial, batch.column("trial"), batch.column("run_id")),
        role=role,
    ).drop("input_tokens", "input_tokens_with_cache", "total_tokens", "run_id", strict=False)


def _fresh_input(batch: Batch, cached: pl.Expr) -> pl.Expr:
    fresh, whole, unsure = (
        batch.column(name, pl.Int64)
        for name in ("fresh_input_tokens", "input_tokens_with_cache", "input_tokens")
    )
    batch.refuse("input_tokens_with_cache", whole < cached, "is less than the cached tokens")
    certain = pl.coalesce(fresh, whole - cached)
    is_unsure = certain.is_null() & unsure.is_not_null()
    cause = f"may or may not include the cached tokens. {INPUT_ADVICE}"
    batch.refuse("input_tokens", is_unsure & (cached > 0), cause)
    for name in batch.cells.columns:
        if name not in batch.headers.values() and re.search("cach.*tok|tok.*cach", name.lower()):
            has_tokens = batch.reader.text(batch.cells[name]).str.contains("[1-9]")
            cause = f"is not a known column. Rename it to {' or '.join(CACHE_COLUMNS)}, or drop it."
            batch.reader.refuse(batch.cells[name], has_tokens, cause)
    return pl.coalesce(certain, unsure)


FINISH: dict[Kind, Callable[[Batch], pl.DataFrame]] = {
    "prices": _prices,
    "scores": _scores,
    "battles": _battles,
    "runs": _runs,
    "requests": _requests,
}
