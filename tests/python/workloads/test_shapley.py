"""The closed forms in SQL against Shapley's definition, a sum over all coalitions."""

from datetime import date
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

# Each class of tokens and the factor that prices it.
PRICE_OF = {
    "fresh_input": "input_price",
    "cache_read": "cache_read_price",
    "cache_write": "cache_write_price",
    "visible_output": "output_price",
    "reasoning": "output_price",
}
PRICES = st.integers(0, 400).map(lambda quarters: quarters / 4e6)
SIDES = st.fixed_dictionaries(
    {"calls": st.integers(1, 60)}
    | {f"{name}_tokens": st.sampled_from([0, 1]) | st.integers(0, 50_000) for name in PRICE_OF}
    | dict.fromkeys(PRICE_OF.values(), PRICES)
)
INPUTS = ["fresh_input", "cache_read", "cache_write"]
MODEL_MONTHS = st.fixed_dictionaries(
    {
        "calls": st.integers(1, 1000),
        "tokens": st.tuples(*[st.integers(1, 5000)] * 4),
        "prices": st.tuples(*[PRICES] * 4),
    }
)


def shapley(cost, a, b):
    def hybrid(coalition):
        return cost(b | {factor: a[factor] for factor in coalition})

    return {
        factor: sum(
            (hybrid([*others, factor]) - hybrid(others)) / (len(a) * comb(len(a) - 1, size))
            for size in range(len(a))
            for others in combinations(a.keys() - {factor}, size)
        )
        for factor in a
    }


def task_cost(side):
    return side["calls"] * sum(side[f"{name}_tokens"] * side[PRICE_OF[name]] for name in PRICE_OF)


def task_mean(name, side):
    row = {"workload": "w", "configuration": name, "task": "t", "position": ord(name)}
    for kind, price in PRICE_OF.items():
        row[f"{kind}_tokens"] = side["calls"] * side[f"{kind}_tokens"]
        row[f"{kind}_usd"] = row[f"{kind}_tokens"] * side[price]
    for unit in ("tokens", "usd"):
        row[f"output_{unit}"] = row.pop(f"visible_output_{unit}") + row[f"reasoning_{unit}"]
    return row | {"calls": side["calls"], "cost_usd": task_cost(side), "is_split": True}


def listing(name, side):
    columns = {
        "listed_input": "input_price",
        "listed_output": "output_price",
        "cache_read": "cache_read_price",
        "cache_write": "cache_write_price",
    }
    rates = {f"{column}_usd_per_mtok": side[price] * 1e6 for column, price in columns.items()}
    return {"workload": "w", "configuration": name} | rates


@pytest.fixture(scope="module")
def reused(new_replay):
    return new_replay()


@given(SIDES, SIDES)
def test_cost_attribution_is_the_shapley_value(reused, a, b):
    reused.replace("shared_task_means", [task_mean("a", a), task_mean("b", b)])
    reused.replace("configurations", [listing("a", a), listing("b", b)])
    found = dict(reused.table("cost_attribution").select("factor", "usd_per_task").rows())
    assert dict.fromkeys(a, 0) | found == pytest.approx(shapley(task_cost, a, b), abs=1e-9)


def month_factors(models):
    volume = sum(model["calls"] for model in models)
    prompts = [sum(model["tokens"][:3]) for model in models]
    return {
        "volume": volume,
        "model_mix": [model["calls"] / volume for model in models],
        "tokens_per_call": [
            [size] * 3 + [m["tokens"][3]] for m, size in zip(models, prompts, strict=True)
        ],
        "cache_use": [
            [tokens / size for tokens in model["tokens"][:3]] + [1]
            for model, size in zip(models, prompts, strict=True)
        ],
        "prices": [model["prices"] for model in models],
    }


def bill(month):
    return month["volume"] * sum(
        mix * month["tokens_per_call"][m][c] * month["cache_use"][m][c] * month["prices"][m][c]
        for m, mix in enumerate(month["model_mix"])
        for c in range(4)
    )


def spend(month, name, model):
    row = {"day": date(2026, month, 5), "model": str(name), "unpriced_requests": 0}
    for kind, tokens, price in zip(
        [*INPUTS, "output"], model["tokens"], model["prices"], strict=True
    ):
        row[f"{kind}_tokens"] = model["calls"] * tokens
        row[f"{kind}_usd"] = model["calls"] * tokens * price
    cost = sum(value for column, value in row.items() if column.endswith("_usd"))
    return row | {"requests": model["calls"], "cost_usd": cost, "list_cost_usd": cost}


def changes(replay, rows):
    return dict(replay.replace("daily_spend", rows).table("bill_changes")["factor", "usd"].rows())


@settings(max_examples=15)
@given(st.tuples(MODEL_MONTHS, MODEL_MONTHS), st.tuples(MODEL_MONTHS, MODEL_MONTHS))
def test_bill_changes_are_the_shapley_value(reused, earlier, later):
    rows = [
        spend(month, *model)
        for month, models in enumerate([earlier, later], 1)
        for model in enumerate(models)
    ]
    expected = shapley(bill, month_factors(later), month_factors(earlier))
    assert changes(reused, rows) == pytest.approx(expected, abs=1e-8)


MODEL = {"calls": 100, "tokens": (1000, 0, 0, 1000), "prices": (1e-5, 1e-6, 0, 1e-5)}


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (spend(2, "new", MODEL | {"prices": (2e-5,) * 4}), {"model_mix": 2}),
        (spend(2, "old", MODEL | {"tokens": (0, 1000, 0, 1000)}), {"cache_use": -0.9}),
        (spend(2, "old", MODEL | {"prices": (0.0,) * 4}), {"prices": -2}),
        (spend(2, "old", MODEL) | {"cost_usd": 1.5}, {"prices": -0.5}),
    ],
    ids=["new model", "caching begins", "made free", "billed below list"],
)
def test_one_change_is_put_down_to_one_factor(reused, later, expected):
    found = changes(reused, [spend(1, "old", MODEL), later])
    assert {name: usd for name, usd in found.items() if abs(usd) > 1e-9} == pytest.approx(expected)


def test_bills_with_no_tokens_have_only_a_cost_per_call(reused):
    row = {"model": "m", "requests": 10, "unpriced_requests": 0}
    months = [row | {"day": date(2026, month, 1), "cost_usd": month} for month in (1, 4)]
    assert changes(reused, months) == {"volume": 0, "model_mix": 0, "unsplit": pytest.approx(3)}
    assert changes(reused, months[:1]) == {}
