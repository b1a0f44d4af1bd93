"""The columns of each kind's plain table, with the other names whose meaning is certain."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from inferdex.kinds import Kind
from inferdex.readers.tables.cells import column_key

Type = Literal["text", "count", "number", "proportion", "time", "date"]


@dataclass(frozen=True)
class Column:
    type: Type
    other_names: str = ""  # Separated by spaces. Case and punctuation never matter.


def _price(*stems: str) -> Column:
    units = "usd_per_mtok per_mtok per_1m usd_per_1m per_1m_tokens per_million per_million_tokens"
    return Column(
        "number",
        " ".join(
            f"{stem}_{noun}_{unit}"
            for stem in stems
            for noun in ("", "price", "cost")
            for unit in [*units.split(), "usd_mtok", "usd_1m", "usd_1m_tokens", "", "per_token"]
        ),
    )


def _proportion(*stems: str) -> Column:
    return Column("proportion", " ".join(f"{s} {s}_pct {s}_percent" for s in stems))


MODEL = Column("text", "model_name model_id model_version")
PROVIDER = Column("text", "provider_name")
BENCHMARK = Column("text", "benchmark_name benchmark_id eval")
EFFORT = Column("text", "reasoning_effort")
TIMESTAMP = Column("time", "created_at created datetime start_time started_at tstamp time date day")
RELEASE_DATE = Column("date", "model_release_date released")
TEXT, COUNT = Column("text"), Column("count")

COLUMNS: dict[Kind, dict[str, Column]] = {
    "prices": {
        "model": MODEL,
        "provider": PROVIDER,
        "valid_from": Column("time", "effective_from effective_date start_date date"),
        "recorded_at": Column("time"),
        "input_usd_per_mtok": _price("input", "prompt"),
        "output_usd_per_mtok": _price("output", "completion"),
        "cache_read_usd_per_mtok": _price("cache_read", "cached_input"),
        "cache_write_usd_per_mtok": _price("cache_write", "cache_creation"),
        "cache_write_1h_usd_per_mtok": _price("cache_write_1h"),
        "reasoning_usd_per_mtok": Column("number"),
        "service_tier": TEXT,
        "min_prompt_tokens": COUNT,
        "unit": TEXT,
        "currency": TEXT,
        "source_url": TEXT,
    },
    "scores": {
        "model": MODEL,
        "benchmark": BENCHMARK,
        "score": _proportion("score", "accuracy", "mean_score"),
        "release_date": RELEASE_DATE,
        "developer": Column("text", "organization organisation"),
        "benchmark_release_date": Column("date"),
        "evaluated_by": TEXT,
        "version": Column("text", "benchmark_version"),
        "category": TEXT,
        "scale": TEXT,
        "n_samples": COUNT,
    },
    "battles": {
        "model_a": TEXT,
        "model_b": TEXT,
        "winner": TEXT,
        "board": Column("text", "leaderboard"),
        "votes": Column("count", "count n_votes"),
        "timestamp": TIMESTAMP,
    },
    "runs": {
        "benchmark": BENCHMARK,
        "model": MODEL,
        "accuracy": _proportion("accuracy", "score"),
        "cost_usd": Column("number", "cost_per_task cost_per_task_usd usd_per_task"),
        "dataset": TEXT,
        "release_date": RELEASE_DATE,
        "guess_floor": _proportion("guess_floor"),
        "effort": EFFORT,
        "budget_tokens": Column("count", "token_budget"),
        "n_samples": COUNT,
    },
    "requests": {
        "model": MODEL,
        "timestamp": TIMESTAMP,
        "request_id": Column("text", "response_id generation_id"),
        "provider": PROVIDER,
        "effort": EFFORT,
        "workload": Column("text", "benchmark"),
        "task": Column("text", "task_id sample_id item_id item question_id"),
        "trial": Column("text", "attempt epoch"),
        "run_id": TEXT,
        "calls": Column(
            "count", "requests num_requests n_requests request_count num_model_requests"
        ),
        "call_index": COUNT,
        "role": TEXT,
        "finish_reason": Column("text", "stop_reason"),
        "service_tier": TEXT,
        "fresh_input_tokens": Column("count", "uncached_input_tokens input_uncached_tokens"),
        "input_tokens_with_cache": COUNT,
        "input_tokens": Column("count", "prompt_tokens tokens_in tokens_prompt"),
        "cache_read_tokens": Column(
            "count",
            "cache_read_input_tokens cached_tokens cached_input_tokens input_cached_tokens "
            "cached_prompt_tokens tokens_cached cache_read",
        ),
        "cache_write_tokens": Column(
            "count",
            "cache_creation_input_tokens cache_creation_tokens "
            "cache_write_input_tokens cache_write",
        ),
        "cache_write_1h_tokens": COUNT,
        "output_tokens": Column("count", "completion_tokens tokens_out tokens_completion"),
        "reasoning_tokens": Column("count", "thinking_tokens tokens_reasoning"),
        "total_tokens": COUNT,
        "billed_usd": Column("number", "billed_cost_usd charged_usd"),
        "score": _proportion("score", "correct", "is_correct"),
        "label": TEXT,
    },
}

# A request's model and a price's date can come from options, so they are checked later.
REQUIRED: dict[Kind, list[str]] = {
    "prices": ["model", "input_usd_per_mtok", "output_usd_per_mtok"],
    "scores": ["model", "benchmark", "score"],
    "battles": ["model_a", "model_b", "winner"],
    "runs": ["benchmark", "model", "accuracy", "cost_usd"],
    "requests": [],
}


@cache
def columns_by_key(kind: Kind) -> dict[str, str]:
    """The column that each spelling stands for, the most preferred first."""
    return {
        column_key(spelling): name
        for name, column in COLUMNS[kind].items()
        for spelling in (name, *column.other_names.split())
    }


@cache
def known_keys() -> frozenset[str]:
    return frozenset(key for kind in COLUMNS for key in columns_by_key(kind))


def match_columns(kind: Kind, header: list[str]) -> dict[str, str]:
    """For each of a kind's columns that a header has, the header's name for it."""
    by_key = {column_key(name): name for name in reversed(header)}
    matched: dict[str, str] = {}
    for key, column in columns_by_key(kind).items():
        if key in by_key:
            matched.setdefault(column, by_key[key])
    return matched
