"""One model call, or a sum of calls. No prompt or answer text is ever stored."""

import polars as pl

COLUMNS = pl.Schema(
    {
        "request_id": pl.String(),  # Rows that share one are records of the same call.
        "timestamp": pl.Datetime("us"),
        "model": pl.String(),  # As logged.
        "provider": pl.String(),  # As logged. Null: unknown.
        "effort": pl.String(),
        "workload": pl.String(),
        "task": pl.String(),
        "trial": pl.String(),  # Which repeat of the task: a number or a name.
        "calls": pl.Int64(),  # Null: a sum of an unknown number of calls.
        "call_index": pl.Int64(),  # Order within the task's trial.
        "role": pl.String(),  # `solver` or `grader`. Null: solver.
        "finish_reason": pl.String(),
        "service_tier": pl.String(),  # As served. Null: standard.
        "inference_geo": pl.String(),  # Where the call was pinned (`us`). Null: anywhere.
        # The token classes are disjoint, but for the two marked as parts. If fresh input or
        # output is null the usage is unknown; a null cache count beside them means none.
        "fresh_input_tokens": pl.Int64(),
        "cache_read_tokens": pl.Int64(),
        "cache_write_tokens": pl.Int64(),
        "cache_write_1h_tokens": pl.Int64(),  # Part of `cache_write_tokens`.
        "output_tokens": pl.Int64(),
        "reasoning_tokens": pl.Int64(),  # Part of `output_tokens`. Null: not reported.
        "web_searches": pl.Int64(),  # Run by the provider, and charged apart from tokens.
        "billed_usd": pl.Float64(),  # What the provider charged, never a logger's own estimate.
        "score": pl.Float64(),  # The trial's grade, in [0, 1].
        "label": pl.String(),
        "usage_is_lower_bound": pl.Boolean(),  # The log is known to undercount this call.
    }
)
