"""Merge the events of each streamed response into one row. Their counts are running totals."""

import polars as pl

from inferdex.readers.requests.body_fields import CHUNK

# Some local servers number their responses from a small range, so ids come round again.
SHORTEST_UNIQUE_ID = 16
STARTS = ("message_start", "messageStart")
SEQUELS = ("messageStop", "metadata")  # Bedrock's; Anthropic's is the type `message_delta`.
NEEDED = ("request_id", "object", "type", "event", "conversation", "logged_id", "finish_reason")
NEEDED_COUNTS = ("prompt", "input", "gemini_prompt", "output")


class Streams:
    """Takes a file's rows in batches, and holds back the streams that may go on."""

    def __init__(self) -> None:
        self._open = pl.DataFrame()

    def finished(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The whole responses among `rows`, and the streams that had no event in them."""
        if rows.is_empty() or (self._open.is_empty() and not _may_stream(rows)):
            return rows
        first_line = rows["file_line"][0]
        rows = rows.with_columns(last_line="file_line")
        rows = pl.concat([self._open, rows], how="diagonal") if self._open.height else rows
        padded = rows.with_columns(
            *(pl.lit(None, pl.String).alias(n) for n in NEEDED if n not in rows.columns),
            *(pl.lit(None, pl.Int64).alias(n) for n in NEEDED_COUNTS if n not in rows.columns),
        )
        rows = padded.with_columns(stream=_stream_key(padded))
        merged = _merge(rows.filter(pl.col("stream").is_not_null()))
        is_open = pl.col("last_line") >= first_line
        self._open = merged.filter(is_open)
        whole = rows.filter(pl.col("stream").is_null()).drop("stream")
        return pl.concat([merged.filter(~is_open), whole], how="diagonal").sort("file_line")

    def rest(self) -> pl.DataFrame:
        return self._open


def _may_stream(rows: pl.DataFrame) -> bool:
    def holds(name: str, *values: str) -> bool:
        return name in rows.columns and rows[name].is_in(values).any()

    return (
        holds("object", CHUNK)
        or holds("type", "message_delta")
        or holds("event", *STARTS, *SEQUELS, "response.created", "response.in_progress")
        or not {"gemini_prompt", "candidate_role"}.isdisjoint(rows.columns)
    )


def _stream_key(rows: pl.DataFrame) -> pl.Series:
    """What the events of one stream share. Null for a response that is whole."""
    col = pl.col
    own_id = col("request_id")
    channel = pl.coalesce("logged_id", "conversation", pl.lit(""))

    # Anthropic and Bedrock name a stream only at its start, if at all.
    is_start = col("event").is_in(STARTS)
    is_sequel = (col("type") == "message_delta") | col("event").is_in(SEQUELS)
    latest_start = pl.when(is_start).then("position").forward_fill().over(channel)

    # Gemini's chunks look like whole responses. Without an id, they end at a finish reason.
    has_text = col("candidate_role").is_not_null() if "candidate_role" in rows else pl.lit(False)
    is_gemini = col("gemini_prompt").is_not_null() | has_text
    ends_gemini = is_gemini & (col("finish_reason").is_not_null() | ~has_text)
    is_reused = (col("object") == CHUNK) & (
        own_id.str.len_bytes().fill_null(0) < SHORTEST_UNIQUE_ID
    )
    is_named = (col("object") == CHUNK) | col("event").str.starts_with("response.") | is_gemini

    def numbered(name: str, ends: pl.Expr, within: pl.Expr) -> pl.Expr:
        earlier_ends = ends.cum_sum() - ends
        return pl.format(name + " {} {}", within, earlier_ends.over(within))

    cases = [
        (is_start | is_sequel, pl.format("start {}", latest_start)),
        (is_gemini & own_id.is_null(), numbered("gemini", ends_gemini, channel)),
        (is_reused, numbered("chunk", col("prompt").is_not_null(), own_id.fill_null(channel))),
        (is_named, own_id),
    ]
    # Windows are costly, so only the cases that occur are worked out.
    keys = [pl.when(case).then(key) for case, key in cases if rows.select(case.any()).item()]
    key = pl.coalesce(*keys, pl.lit(None, pl.String))
    return rows.with_row_index("position").with_columns(stream=key)["stream"]


def _merge(events: pl.DataFrame) -> pl.DataFrame:
    # Anthropic's first event gives a placeholder for the output.
    is_placeholder = pl.col("event") == "message_start"
    if "is_merged" in events.columns:
        is_placeholder &= pl.col("is_merged").is_null()
    events = events.with_columns(
        output=pl.when(is_placeholder).then(None).otherwise("output"), is_merged=pl.lit(True)
    )
    if not events["stream"].is_duplicated().any():
        return events.drop("stream")
    from_first = [n for n in ("file_line", "event", "timestamp", "created") if n in events.columns]
    return (
        events.group_by("stream", maintain_order=True)
        .agg(
            pl.col(from_first).first(ignore_nulls=True),
            pl.exclude(from_first).last(ignore_nulls=True),
        )
        .drop("stream")
    )
