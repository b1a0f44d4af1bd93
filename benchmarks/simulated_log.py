"""A simulated log of OpenAI Chat replies, for timing only."""

from pathlib import Path

import duckdb

from inferdex.database import sql_text

# Models whose prices did not change in the log's half year, so that peers with no history agree.
MODELS = [
    "gpt-4o-2024-08-06",
    "gpt-4o-mini-2024-07-18",
    "gpt-4.1-2025-04-14",
    "gpt-4.1-mini-2025-04-14",
    "gpt-5-2025-08-07",
    "gpt-5-mini-2025-08-07",
    "o4-mini-2025-04-16",
]
FIRST_SECOND = 1_767_225_600  # 2026-01-01
SECONDS = 180 * 86_400


def write_log(path: Path, count: int, *, first: int = 0) -> Path:
    """Requests `first` to `first + count`, in time order. A `.zst` path is compressed."""
    duckdb.connect().execute(f"""
        copy (
            with draws as (
                select
                    i,
                    (50 + hash(i, 'prompt') % 20000)::bigint as prompt,
                    (1 + hash(i, 'output') % 3000)::bigint as output,
                    prompt * (hash(i, 'cache') % 4)::bigint // 4 as cached
                from range({first}, {first + count}) as numbers (i)
            )
            select
                'chatcmpl-' || left(md5(i::varchar), 24) as id,
                'chat.completion' as object,
                {FIRST_SECOND} + (i - {first}) * {SECONDS} // {count} as created,
                {MODELS}[1 + (hash(i, 'model') % {len(MODELS)})::int] as model,
                [{{'index': 0, 'finish_reason': 'stop'}}] as choices,
                {{
                    'prompt_tokens': prompt,
                    'completion_tokens': output,
                    'total_tokens': prompt + output,
                    'prompt_tokens_details': {{'cached_tokens': cached}},
                    'completion_tokens_details': {{'reasoning_tokens': output // 3}}
                }} as usage
            from draws
        ) to {sql_text(path)} (format json)
    """)
    return path
