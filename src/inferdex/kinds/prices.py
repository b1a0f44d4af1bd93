"""One listed price: a model at a provider, for one tier, prompt size and time of day."""

import polars as pl

COLUMNS = pl.Schema(
    {
        "model": pl.String(),  # As the source spells it.
        "provider": pl.String(),  # As the source spells it. Null: any provider.
        # `market` (a public catalogue), `own` (the user's table) or `example` (goes with the
        # embedded example requests).
        "scope": pl.String(),
        "valid_from": pl.Datetime("us"),  # Null in a catalogue, which has only `captured_at`.
        "recorded_at": pl.Datetime("us"),  # Of two rows with one `valid_from`, the later wins.
        # Null is no posted price, zero is free and a negative number is a placeholder.
        "input_usd_per_mtok": pl.Float64(),
        "output_usd_per_mtok": pl.Float64(),
        "cache_read_usd_per_mtok": pl.Float64(),
        "cache_write_usd_per_mtok": pl.Float64(),
        "cache_write_1h_usd_per_mtok": pl.Float64(),
        "reasoning_usd_per_mtok": pl.Float64(),  # Only where listed apart from output.
        "currency": pl.String(),  # Null: USD. Any other is stored as quoted and never converted.
        "service_tier": pl.String(),  # Null: standard.
        "min_prompt_tokens": pl.Int64(),  # Applies from this prompt size up, inclusive. Null: 0.
        # A rate for part of the day; all null for the all-day rate. The window is in minutes
        # after local midnight, excludes its end, and wraps if it ends before it starts.
        "window_timezone": pl.String(),
        "window_weekdays": pl.String(),  # ISO digits, such as `12345`. Null: every day.
        "window_start_minute": pl.Int32(),
        "window_end_minute": pl.Int32(),
        "mode": pl.String(),  # What the endpoint does (`chat`, `embedding`, ...). Null: not stated.
        "alias_of": pl.String(),
        "retires_on": pl.Date(),
        "source_url": pl.String(),
        # On a row with no model: why the source has no prices for the month of `captured_at`.
        "gap_reason": pl.String(),
    }
)
