"""Which listed price a request takes. One replay prices every scenario; each has its own model."""

from datetime import datetime

import pytest

DAY = datetime.fromisoformat
CAPTURES = ["2026-01-31", "2026-02-28", "2026-03-31", "2026-04-30"]


def captured(model, provider, inputs, **columns):
    return [
        {"model": model, "provider": provider, "scope": "market", "source": "litellm"}
        | {"captured_at": DAY(day), "mode": "chat", "file_name": day}
        | {"input_usd_per_mtok": float(price), "output_usd_per_mtok": 10.0}
        | columns
        for day, price in zip(CAPTURES, inputs, strict=True)
        if price is not None
    ]


def own(model, valid_from, price, **columns):
    return {
        "model": model,
        "scope": "own",
        "source": "csv",
        "valid_from": DAY(valid_from),
        "input_usd_per_mtok": float(price),
        "output_usd_per_mtok": 10.0,
    } | columns


PRICES = [
    *captured("gpt-4o-2024-08-06", "openai", [4, 4, 2, 2], cache_read_usd_per_mtok=1.0),
    *captured("azure/gpt-4o-2024-08-06", "azure", [5, 5, 5, 5]),
    *captured("gpt-4-0613", "openai", [30, 30, None, None]),
    *captured("gpt-5-2025-08-07", "openai", [None, None, 3, 3]),
    *captured("o3-2025-04-16", "openai", [2, 2, 2, 2]),
    own("o3-2025-04-16", "2026-03-01", 1),
    *captured("groq/llama-3.3-70b-instruct", "groq", [1, 1, 1, 1]),
    own("acme-1", "2026-02-01", 2, cache_write_usd_per_mtok=3.0),
    own("acme-1", "2026-02-01", 4, min_prompt_tokens=2_000_000),
    own("acme-1", "2026-02-01", 1, service_tier="batch"),
    own("acme-1", "2026-04-01", 3),
    own("acme-night", "2026-01-01", 2),
    own("acme-night", "2026-01-01", 1)
    | {"window_timezone": "Europe/Paris", "window_start_minute": 1380, "window_end_minute": 360},
    own("acme-thinker", "2026-01-01", 2, reasoning_usd_per_mtok=20.0),
    own("acme-free", "2026-01-01", 0, output_usd_per_mtok=0.0),
]


def ask(model, when, expected, note=None, **columns):
    """A million fresh tokens, so that the cost is the input price. Text expects that reason."""
    request = {"model": model, "timestamp": when and DAY(when), "calls": 1}
    return request | {"fresh_input_tokens": 10**6, "output_tokens": 0} | columns, expected, note


GPT_4O = "gpt-4o-2024-08-06"
SCENARIOS = {
    "latest capture before it": ask(GPT_4O, "2026-03-30", 4, provider="openai"),
    "from the capture on": ask(GPT_4O, "2026-03-31", 2, provider="openai"),
    "after the last capture": ask(GPT_4O, "2026-09-01", 2, provider="openai"),
    "before the first capture": ask(GPT_4O, "2026-01-30", "that date", provider="openai"),
    "the provider's own": ask(GPT_4O, "2026-03-30", 5, provider="azure"),
    "unknown provider": ask(GPT_4O, "2026-03-30", 4, "maker"),
    "provider with no price": ask(GPT_4O, "2026-03-30", 4, "maker", provider="groq"),
    "carried back": ask("gpt-5-2025-08-07", "2026-03-01", 3, "carried back", provider="openai"),
    "carried back no further": ask("gpt-5-2025-08-07", "2026-02-27", "that date"),
    "delisted": ask("gpt-4-0613", "2026-04-02", 30, "delisted", provider="openai"),
    "own price wins": ask("o3-2025-04-16", "2026-03-02", 1, provider="openai"),
    "own price is not carried back": ask("o3-2025-04-16", "2026-02-20", 2, provider="openai"),
    "another host is no guide": ask("llama-3.3-70b-instruct", "2026-03-01", "nor its maker"),
    "no time": ask(GPT_4O, None, "no time"),
    "no tokens": ask(GPT_4O, "2026-03-01", "no token counts", output_tokens=None),
    "unlisted tier": ask(GPT_4O, "2026-03-01", "service tier", service_tier="flex"),
    "tier spelled otherwise": ask("acme-1", "2026-03-01", 1, service_tier="BATCH"),
    "unlisted cache read": ask("acme-1", "2026-03-01", "cache reads", cache_read_tokens=1),
    "cache write": ask("acme-1", "2026-03-01", 3.5, cache_write_tokens=500_000),
    "unlisted long cache write": ask(
        "acme-1", "2026-03-01", "one-hour", cache_write_tokens=5, cache_write_1h_tokens=5
    ),
    "long context": ask("acme-1", "2026-03-01", 8, fresh_input_tokens=2 * 10**6),
    "long context outlives a base change": ask(
        "acme-1", "2026-04-02", 8, fresh_input_tokens=2 * 10**6
    ),
    "long context in a tier without it": ask(
        "acme-1", "2026-03-01", "long-context", fresh_input_tokens=2 * 10**6, service_tier="batch"
    ),
    "window before midnight": ask("acme-night", "2026-03-10T22:00", 1),
    "window not yet open": ask("acme-night", "2026-03-10T21:59", 2),
    "window after midnight": ask("acme-night", "2026-04-01T03:59", 1),
    "window closed in summer time": ask("acme-night", "2026-04-01T04:00", 2),
    "reasoning at its own price": ask(
        "acme-thinker", "2026-03-01", 2 + 10 + 20, output_tokens=2 * 10**6, reasoning_tokens=10**6
    ),
    "reasoning not counted": ask("acme-thinker", "2026-03-01", "reasoning", output_tokens=5),
}
OTHERS = {
    "zero bill": ask("acme-1", "2026-03-01", 2, billed_usd=0.0),
    "free": ask("acme-free", "2026-03-01", 0, billed_usd=0.0),
    "billed": ask("unheard-of", "2026-03-01", None, billed_usd=0.5),
    "cached": ask(GPT_4O, "2026-03-01", None, cache_read_tokens=10**6, provider="openai"),
    "too much reasoning": ask("acme-1", "2026-03-01", None, output_tokens=10, reasoning_tokens=99),
}


@pytest.fixture(scope="module")
def priced(new_replay):
    requests = [
        request | {"task": name, "source": "csv", "workload": "w"}
        for name, (request, _, _) in (SCENARIOS | OTHERS).items()
    ]
    replay = new_replay().replace("stored.prices", PRICES).replace("stored.requests", requests)
    for kind in ("scores", "battles", "runs"):
        replay.replace(f"stored.{kind}", [])
    return replay


@pytest.fixture(scope="module")
def costs(priced):
    return priced.table("request_costs").rows_by_key("task", named=True, unique=True)


@pytest.mark.parametrize("name", SCENARIOS)
def test_price_taken(costs, name):
    _, expected, note = SCENARIOS[name]
    row = costs[name]
    if isinstance(expected, str):
        assert row["cost_usd"] is None
        assert expected in row["unpriced_reason"]
    else:
        assert row["cost_usd"] == expected
        assert note in row["price_note"] if note else row["price_note"] is None


def test_each_request_is_priced_once(priced):
    assert priced.table("request_costs").height == len(SCENARIOS) + len(OTHERS)
    assert priced.table("repriced_requests").height == len(SCENARIOS) + len(OTHERS)
    assert priced.failures("assert_no_request_meets_two_prices").is_empty()


def test_a_zero_bill_is_unknown_unless_the_model_is_free(costs):
    assert (costs["zero bill"]["billed_usd"], costs["zero bill"]["cost_usd"]) == (None, 2)
    assert (costs["free"]["billed_usd"], costs["free"]["cost_usd"]) == (0, 0)


def test_a_bill_counts_without_a_list_price(costs):
    assert (costs["billed"]["list_cost_usd"], costs["billed"]["cost_usd"]) == (None, 0.5)


def test_cache_saving_is_net_of_write_premiums(costs):
    assert costs["cached"]["cache_saving_usd"] == 4 - 1
    assert costs["cache write"]["cache_saving_usd"] == (2 - 3) / 2


def test_reasoning_is_capped_at_output(costs):
    assert costs["too much reasoning"]["reasoning_tokens"] == 10


def test_repricing_uses_the_workloads_last_day_and_no_window(priced):
    rows = priced.table("repriced_requests").rows_by_key("task", named=True, unique=True)
    assert rows["latest capture before it"]["list_cost_usd"] == 2
    assert rows["no time"]["list_cost_usd"] == 2
    assert rows["window before midnight"]["list_cost_usd"] == 2
    assert rows["tier spelled otherwise"]["listed_input_usd_per_mtok"] == 3
    assert rows["no tokens"]["listed_input_usd_per_mtok"] == 2


def test_overlapping_rates_fail_the_build(priced, replay):
    rates = priced.table("request_rates")
    replay.replace("request_rates", rates.vstack(rates.head(1)))
    assert replay.failures("assert_no_request_meets_two_prices").height == 1
