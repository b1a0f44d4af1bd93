"""The providers' ways of counting tokens, and the one rule that makes the counts disjoint."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import polars as pl

from inferdex.kinds import requests
from inferdex.readers.protocol import Notice, Reading, Rows, Skipped
from inferdex.readers.requests.fields import Getter, Json, Shape, count, number, pick, text

BATCH_ROWS = 50_000

COUNTS = (
    "prompt",  # Input, the cache included.
    "input",  # Input, the cache left out unless `cached` or `written` is given.
    "cached",  # Cache reads, stated as a part of the input...
    "written",  # ...and cache writes.
    "cache_read",  # Cache reads, stated beside the input...
    "cache_write",  # ...and cache writes.
    "write_5m",
    "write_1h",
    "write_12h",
    "raw_prompt",  # Cohere's input before billing. Its cache count is a part of this alone.
    "tool_prompt",  # Input from the provider's own tools, beside the prompt.
    "output",
    "reasoning",  # Part of the output, unless the total shows otherwise.
    "thoughts",  # Reasoning beside the output.
    "total",
)
LIFETIMES: Shape = {
    "ephemeral_5m_input_tokens": "write_5m",
    "ephemeral_1h_input_tokens": "write_1h",
}
# The `usage` object of every provider but Google.
USAGE: Shape = {
    "prompt_tokens": "prompt",
    "input_tokens": "input",
    "inputTokens": "input",
    "completion_tokens": "output",
    "output_tokens": "output",
    "outputTokens": "output",
    "total_tokens": "total",
    "totalTokens": "total",
    "billed_units": {"input_tokens": "input", "output_tokens": "output"},
    "tokens": {"input_tokens": "raw_prompt"},
    "prompt_cache_hit_tokens": "cached",
    "num_cached_tokens": "cached",
    "prompt_tokens_details": {
        "cached_tokens": "cached",
        "cache_write_tokens": "written",
        "cache_creation_tokens": "written",
        "cache_creation_token_details": LIFETIMES,
    },
    "input_tokens_details": {
        "cached_tokens": "cached",
        "cache_write_tokens": "written",
        "cache_write_tokens_details": {"ttl_12h_tokens": "write_12h"},
    },
    "cached_tokens": "cached",
    "cached_input_tokens": "cached",
    "cache_read_input_tokens": "cache_read",
    "cacheReadInputTokens": "cache_read",
    "cache_creation_input_tokens": "cache_write",
    "cacheWriteInputTokens": "cache_write",
    "cache_creation": LIFETIMES,
    "completion_tokens_details": {"reasoning_tokens": "reasoning"},
    "output_tokens_details": {"reasoning_tokens": "reasoning", "thinking_tokens": "reasoning"},
    "server_tool_use": {"web_search_requests": "web_searches"},
    "server_tool_use_details": {"web_search_requests": "web_searches"},
    "service_tier": "service_tier",
    "speed": "speed",
    "inference_geo": "inference_geo",
    "cost": "cost",
    "is_byok": "is_byok",
    "cost_details": {"upstream_inference_cost": "upstream_cost"},
    "cost_in_usd_ticks": "cost_ticks",
}
GETTERS: dict[str, Getter] = {
    **dict.fromkeys((*COUNTS, "web_searches"), count),
    **dict.fromkeys(("service_tier", "speed", "inference_geo"), text),
    **dict.fromkeys(("cost", "is_byok", "upstream_cost", "cost_ticks"), number),
}
TICKS_PER_USD = 1e10

# What a reader may say of a call: stored columns, and usage as its provider counts it.
CALL = pl.Schema(
    {
        **{name: kind for name, kind in requests.COLUMNS.items() if not name.endswith("_tokens")},
        **dict.fromkeys(COUNTS, pl.Int64()),
        **dict.fromkeys(("cost", "is_byok", "upstream_cost", "cost_ticks"), pl.Float64()),
        "speed": pl.String(),
        "file_line": pl.Int64(),
    }
)
NULLS = {name: pl.lit(None, kind).alias(name) for name, kind in CALL.items()}


def usage_of(usage: Json) -> Json:
    """A provider's `usage` object, as columns of `CALL`."""
    return pick(usage, USAGE, GETTERS, {})


def frame_of(calls: Sequence[Json], schema: pl.Schema = CALL) -> pl.DataFrame:
    """Only the columns that some call has: most are absent from any one log."""
    present = set().union(*calls)
    return pl.DataFrame(
        [
            pl.Series(name, [call.get(name) for call in calls], kind)
            for name, kind in schema.items()
            if name in present
        ]
    )


def as_reading(found: Iterable[Json | Skipped | Notice]) -> Reading:
    """Batch a reader's calls as requests, and add up what it skipped."""
    batch: list[Json] = []
    skipped: Counter[str] = Counter()
    for item in found:
        if isinstance(item, dict):
            batch.append(item)
            if len(batch) == BATCH_ROWS:
                yield from as_requests(frame_of(batch))
                batch = []
        elif isinstance(item, Skipped):
            skipped[item.reason] += item.count
        else:
            yield item
    if batch:
        yield from as_requests(frame_of(batch))
    yield from (Skipped(reason, number) for reason, number in skipped.items())


def as_requests(calls: pl.DataFrame) -> Reading:
    """Turn calls with some columns of `CALL` into stored requests."""
    if calls.is_empty():
        return
    present = set(calls.columns)
    plan = calls.lazy().with_columns(null for name, null in NULLS.items() if name not in present)
    for step in _steps():
        plan = plan.with_columns(**step)
    rows = plan.select(*requests.COLUMNS, "file_line", "is_clamped").collect(engine="in-memory")
    if rows["is_clamped"].any():
        yield Notice("Some calls report more reasoning than output; it was cut to the output.")
    yield Rows("requests", rows.drop("is_clamped"))


@cache
def _steps() -> list[dict[str, pl.Expr]]:
    col = pl.col

    def part(name: str) -> pl.Expr:
        return col(name).fill_null(0)

    def if_known(tokens: pl.Expr) -> pl.Expr:
        return pl.when("is_known").then(tokens)

    in_cache = part("reads") + part("writes")
    unexplained = (col("total") - col("given") - part("tool_prompt") - part("stated")).fill_null(0)
    said_to_include = pl.coalesce("prompt", "cached", "written").is_not_null()
    total_adds_cache = (unexplained == in_cache) & (unexplained != part("reasoning"))
    # Tokens that one call both writes and reads back are in the prompt once.
    included = pl.when(col("given") >= in_cache).then(in_cache).otherwise(part("reads"))
    output = part("stated") + col("hidden")
    is_openrouter = col("is_byok").is_not_null() | col("provider").eq_missing("openrouter")
    # With the user's own key, OpenRouter bills only its fee, and the host bills the rest.
    openrouter_usd = col("cost") + pl.when(col("is_byok") == 1).then("upstream_cost").otherwise(0)
    billed = pl.coalesce(
        "billed_usd", pl.when(is_openrouter).then(openrouter_usd), col("cost_ticks") / TICKS_PER_USD
    )
    return [
        {
            "given": pl.coalesce("prompt", "input"),
            "reads": pl.when(col("raw_prompt").is_null()).then(
                pl.max_horizontal("cached", "cache_read")
            ),
            "writes": pl.max_horizontal(
                "written",
                "cache_write",
                pl.coalesce(col("write_5m") + part("write_1h"), "write_1h"),
            ),
            "stated": pl.coalesce(col("output") + part("thoughts"), "thoughts"),
        },
        {"includes_cache": said_to_include & (col("given") >= part("reads")) & ~total_adds_cache},
        {
            # xAI, and Gemini behind OpenAI's interface, show reasoning only in the total.
            "hidden": (unexplained - in_cache * ~col("includes_cache")).clip(0).fill_null(0),
            # No real call has no tokens at all: such zeros stand for usage that never came.
            "is_known": part("given") + in_cache + part("stated") > 0,
        },
        {
            "thinking": pl.max_horizontal(
                "reasoning", "thoughts", pl.when(col("hidden") > 0).then("hidden")
            ),
            "output_tokens": if_known(
                pl.when(pl.coalesce("stated", "total").is_not_null()).then(output)
            ),
        },
        {
            "fresh_input_tokens": if_known(
                col("given") + part("tool_prompt") - included * col("includes_cache")
            ),
            "cache_read_tokens": if_known(part("reads")),
            "cache_write_tokens": if_known(part("writes")),
            "cache_write_1h_tokens": if_known(part("write_1h")),
            "reasoning_tokens": if_known(col("thinking").clip(upper_bound=output)),
            "is_clamped": col("thinking") > col("output_tokens"),
            "billed_usd": pl.when(billed >= 0).then(billed),
            "provider": pl.when(is_openrouter)
            .then(pl.lit("openrouter"))
            .when(col("cost_ticks").is_not_null())
            .then(pl.lit("xai"))
            .otherwise("provider"),
            "service_tier": pl.when(col("speed") == "fast").then("speed").otherwise("service_tier"),
            "inference_geo": pl.when(~col("inference_geo").is_in(["global", "not_available"])).then(
                "inference_geo"
            ),
            # No stored class holds twelve-hour writes, which cost more than the others.
            "usage_is_lower_bound": col("usage_is_lower_bound").fill_null(False)
            | (part("write_12h") > 0),
        },
    ]
