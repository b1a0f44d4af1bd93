"""Providers' response bodies and streams, alone or inside a logger's wrapper."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import polars as pl

from inferdex.errors import InputError
from inferdex.limits import MIB
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Skipped
from inferdex.readers.requests import body_fields, records, usage
from inferdex.readers.requests.anthropic import HOSTS_BY_ID_PREFIX, side_calls
from inferdex.readers.requests.fields import Json, blaming, children, count
from inferdex.readers.requests.streams import SHORTEST_UNIQUE_ID, Streams

SMALL_FILE_BYTES = MIB  # Up to here, starting DuckDB takes longer than reading in Python.
NO_RESPONSE = Skipped("records that hold no model response", 1)
# Parts of a stream that carry only text, and so are no loss.
TEXT_EVENTS = ("content_block_", "contentBlock", "message_stop", "ping", "response.")
VERTEX_TIERS = {
    "ON_DEMAND": "standard",
    "ON_DEMAND_FLEX": "flex",
    "ON_DEMAND_PRIORITY": "priority",
    "PROVISIONED_THROUGHPUT": "provisioned",
}


def read(file: InputFile, options: ReadOptions) -> Reading:
    skipped: Counter[str] = Counter()
    streams, found = Streams(), 0
    for rows in _batches(file, skipped):
        found += rows.height
        yield from _requests(streams.finished(rows), file.name)
    yield from _requests(streams.rest(), file.name)
    if not found:
        raise InputError(file.name, "it holds no whole model response")
    yield from (Skipped(reason, number) for reason, number in skipped.items())


def _batches(file: InputFile, skipped: Counter[str]) -> Iterator[pl.DataFrame]:
    """Rows of `body_fields.COLUMNS`, in the file's order."""
    if file.path.stat().st_size > SMALL_FILE_BYTES and records.is_json_lines(file):
        from inferdex.readers.requests.body_blocks import read_blocks

        for rows, lines in read_blocks(file):
            others = list(_flatten(records.parse_lines(lines, file.name), file.name, skipped))
            if others:
                rows = pl.concat(
                    [rows, usage.frame_of(others, body_fields.COLUMNS)], how="diagonal"
                )
                rows = rows.sort("file_line", maintain_order=True)
            yield rows
    else:
        bodies = _flatten(records.read_records(file), file.name, skipped)
        while batch := list(islice(bodies, usage.BATCH_ROWS)):
            yield usage.frame_of(batch, body_fields.COLUMNS)


def _flatten(
    found: Iterable[records.Record | Skipped], name: str, skipped: Counter[str]
) -> Iterator[Json]:
    for item in records.translated(found, name, _responses):
        if isinstance(item, Skipped):
            skipped[item.reason] += item.count
        else:
            yield item


def _responses(record: Json, line: int) -> Sequence[Json | Skipped]:
    rows = list(body_fields.flatten(record, line))
    if rows or _is_text_event(record):
        return rows
    return [NO_RESPONSE]


def _is_text_event(record: Json) -> bool:
    events = (record, *(value for value in record.values() if isinstance(value, dict)))
    kinds = (event.get("type") or next(iter(event), None) for event in events)
    return any(isinstance(kind, str) and kind.startswith(TEXT_EVENTS) for kind in kinds)


def _requests(rows: pl.DataFrame, name: str) -> Reading:
    if rows.is_empty():
        return
    present = set(rows.columns)

    def col(column: str) -> pl.Expr:
        return pl.col(column) if column in present else pl.lit(None, body_fields.COLUMNS[column])

    own_id, is_gemini = col("request_id"), col("gemini_prompt").is_not_null()
    is_reused = own_id.str.len_bytes() < SHORTEST_UNIQUE_ID
    if rows.select(is_reused.any()).item():
        dated_id = pl.format("{}@{}", own_id, col("created").dt.epoch("s"))
        own_id = pl.coalesce(pl.when(is_reused).then(dated_id), own_id)
    hosts = {"gen-": "openrouter", **HOSTS_BY_ID_PREFIX}
    is_bedrock = col("bedrock_stop").is_not_null() | (col("event") == "messageStart")
    calls = rows.with_columns(
        request_id=pl.coalesce(own_id, col("logged_id")),
        timestamp=pl.coalesce(col("timestamp"), col("created")),
        model=pl.coalesce(col("model"), col("logged_model")).str.strip_prefix("models/"),
        provider=pl.coalesce(
            *(
                pl.when(col("request_id").str.starts_with(prefix)).then(pl.lit(host))
                for prefix, host in hosts.items()
            ),
            col("provider"),
            pl.when(is_bedrock).then(pl.lit("bedrock")),
            pl.when(col("traffic_type").is_not_null()).then(pl.lit("vertex_ai")),
        ),
        service_tier=pl.coalesce(
            pl.when(col("custom_id").is_not_null()).then(pl.lit("batch")),  # A batch's results.
            col("service_tier"),
            col("traffic_type").replace(VERTEX_TIERS),
        ),
        role=pl.when(col("role").is_in(["solver", "grader"])).then(col("role")),
        finish_reason=pl.coalesce(col("finish_reason"), col("bedrock_stop")),
        calls=pl.lit(1, pl.Int64),
        prompt=pl.coalesce(col("prompt"), col("gemini_prompt")),
        # Google leaves out a count of zero.
        output=pl.coalesce(col("output"), pl.when(is_gemini).then(0)),
        usage_is_lower_bound=col("candidate_role").is_not_null() & col("finish_reason").is_null(),
    )
    yield from usage.as_requests(_with_bedrock_lifetimes(calls, name))
    yield from usage.as_reading(_side_calls(calls, name))


def _with_bedrock_lifetimes(calls: pl.DataFrame, name: str) -> pl.DataFrame:
    if "cache_details" not in calls.columns:
        return calls
    hourly = {}
    distinct = calls.drop_nulls("cache_details").unique("cache_details", keep="first")
    for details, line in distinct.select("cache_details", "file_line").iter_rows():
        with blaming(name, line):
            parts = children({"cacheDetails": records.parse(details, name, line)}, "cacheDetails")
            tokens = (count(part, "inputTokens") or 0 for part in parts if part.get("ttl") == "1h")
            hourly[details] = sum(tokens)
    written = pl.col("cache_details").replace_strict(hourly, default=None, return_dtype=pl.Int64)
    return calls.with_columns(write_1h=pl.coalesce(written, "^write_1h$"))


def _side_calls(calls: pl.DataFrame, name: str) -> Iterator[Json]:
    if "iterations" not in calls.columns:
        return
    with_others = calls.filter(pl.col("iterations").str.contains('"type":"[^m]'))
    for call in with_others.iter_rows(named=True):
        with blaming(name, call["file_line"]):
            iterations = records.parse(call["iterations"], name, call["file_line"])
            yield from side_calls({"iterations": iterations}, call)


FORMAT = Format(
    name="responses",
    description="Response bodies and streams of OpenAI, Anthropic, Gemini, Bedrock and the like",
    recognises=records.marked_by(
        rb'"usage(Metadata|_metadata)?"\s*:\s*\{'
        rb'|"object"\s*:\s*"(chat\.completion|text_completion|response)'
        rb'|"type"\s*:\s*"message_start"|"(messageStart|modelVersion|responseId)"\s*:'
    ),
    read=read,
    rank=70,  # The other logs hold such bodies too.
)
