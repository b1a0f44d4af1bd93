"""Small made-up workloads, one for each rule, built once from requests to the public tables."""

from datetime import datetime

import polars as pl
import pytest

JANUARY, MARCH = datetime(2026, 1, 15), datetime(2026, 3, 15)
# Input and output dollars per million tokens. `cut` halves its prices in February.
PRICES = {
    "small": (1, 2),
    "twin": (2, 1),
    "mid": (2, 4),
    "large": (5, 10),
    "cut": (4, 8),
    "free": (0, 0),
}
TABLES = ["workload_costs", "comparisons", "cost_attribution"]


def runs(workload, model, tasks, output, **columns):
    """One request per task. `output` and any other column may be a function of the task."""
    row = {"fresh_input_tokens": 1000, "output_tokens": output, "timestamp": MARCH} | columns
    return [
        {"workload": workload, "model": model, "task": f"t{task}"}
        | {name: value(task) if callable(value) else value for name, value in row.items()}
        for task in tasks
    ]


def right_below(count):
    return lambda task: float(task < count)


def agent_calls(turns):
    """A trial whose prompt grows by 100 tokens a call, and that is stopped at its 12th."""
    return [
        row
        for call in range(turns)
        for row in runs(
            *("agent", "small", [turns], 0),
            fresh_input_tokens=100 * (call + 1),
            calls=1,
            call_index=call,
            finish_reason="max_turns" if call == 11 else "stop",
        )
    ]


def _requests():
    tasks = range(20)
    billed = {"fresh_input_tokens": None}
    return [
        *runs("graded", "small", tasks, 20_000, reasoning_tokens=19_000, score=right_below(10)),
        *runs("graded", "mid", tasks, 500, reasoning_tokens=0, score=right_below(12)),
        *runs("graded", "large", range(22), 600, reasoning_tokens=100, score=right_below(22)),
        *runs("graded", "twin", range(3), 1, score=1.0),
        *runs("graded", "unheard-of", tasks, 1, score=1.0),
        *runs("graded", "large", tasks, 9_000_000, role="grader"),
        *runs("close", "small", tasks, lambda task: 2000 + 900 * (task % 2)),
        *runs("close", "mid", tasks, lambda task: 1600 - 1400 * (task % 2)),
        *runs("ties", "small", tasks, 1000, score=0.0),
        *runs("ties", "twin", tasks, 1000, score=0.0),
        *runs("ties", "mid", tasks, 250, score=0.0),
        *runs("repriced", "cut", tasks, 1000, timestamp=JANUARY, billed_usd=0.012),
        *runs("repriced", "large", tasks, 1000, fresh_input_tokens=10),
        *runs("billed", "small", tasks, None, billed_usd=0.5, **billed),
        *runs("billed", "mid", tasks, 1000),
        *runs("part billed", "small", range(10), None, billed_usd=0.5, **billed),
        *runs("part billed", "small", range(10, 20), 1000),
        *runs("part billed", "mid", tasks, 1000, reasoning_tokens=10),
        *runs("no ids", "small", range(30), lambda task: 100 * task, task=None),
        *runs("no ids", "mid", range(30), 5000, task=None),
        *runs("alone", "small", range(3), 1000),
        *runs("apart", "small", range(10), 1000),
        *runs("apart", "mid", range(10, 20), 1000),
        *runs("apart", "acme/dated-2026-01-02", range(10), 1000),
        *runs("free", "free", tasks, 1000, score=1.0),
        *runs("free", "small", tasks, 1000, score=1.0),
        *runs("repeats", "small", [0], 500, trial="1"),
        *runs("repeats", "small", [0], 2500, trial="2"),
        *runs("repeats", "small", [0], 0, trial="3", fresh_input_tokens=0),
        *runs("repeats", "small", [1], 4500, trial="1"),
        *runs("labels", "small", [0], 1, effort="low"),
        *runs("labels", "small", [0], 2, effort="high", provider="here"),
        *runs("labels", "small", [0], 3, effort="high", provider="o'there"),
        *runs("labels", "mid", [0], 4, effort="high", provider="here"),
        *(row for turns in range(1, 13) for row in agent_calls(turns)),
    ]


def _price(model, since, input_price, output_price):
    rates = {"input_usd_per_mtok": float(input_price), "output_usd_per_mtok": float(output_price)}
    return {"model": model, "valid_from": since, "scope": "own", "source": "table"} | rates


@pytest.fixture(scope="session")
def made_up(new_replay):
    prices = [_price(model, datetime(2026, 1, 1), *rates) for model, rates in PRICES.items()]
    prices.append(_price("cut", datetime(2026, 2, 1), 2, 4))
    origin = {"source": "table", "file_name": "log.csv", "file_sha256": "0"}
    requests = [row | origin | {"file_line": line} for line, row in enumerate(_requests())]
    return new_replay().replace("stored.prices", prices).replace("stored.requests", requests)


@pytest.fixture(scope="session")
def rows(made_up):
    """A table's rows that have the given values, with money as floats."""

    def find(table, workload, **equal):
        found = made_up.table(table).filter(workload=workload, **equal)
        return found.cast({pl.Decimal: pl.Float64}).to_dicts()

    return find


@pytest.fixture(scope="session")
def made_up_workspace(made_up, tmp_path_factory):
    folder = tmp_path_factory.mktemp("made_up")
    made_up.save(folder, *TABLES)
    return folder
