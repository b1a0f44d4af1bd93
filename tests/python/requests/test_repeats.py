"""No request is counted twice, and no two are taken for one."""

from datetime import datetime

import pytest

NOON = datetime(2026, 3, 10, 12)


def lines(file, task, *rows):
    base = {"model": "acme-1", "calls": 1, "fresh_input_tokens": 10, "output_tokens": 5}
    origin = {"source": "csv", "file_sha256": file, "workload": task}
    return [base | origin | {"file_line": line} | row for line, row in enumerate(rows, 1)]


def call(request_id, output=5, **columns):
    return {"request_id": request_id, "timestamp": NOON, "output_tokens": output} | columns


AT_NOON = {"timestamp": NOON}
# Each scenario's files, and the output tokens of the requests that should remain.
SCENARIOS = {
    "fullest of one id": ([[call("msg_0001", 2), call("msg_0001", 9)], [call("msg_0001", 4)]], [9]),
    "aborted then whole": ([[call("msg_0002", None), call("msg_0002", 3)]], [3]),
    "grown log": ([[call("msg_0003")], [call("msg_0003"), call("msg_0004")]], [5, 5]),
    "equal rows in one file": ([[AT_NOON] * 3], [5, 5, 5]),
    "overlapping exports": (
        [[AT_NOON] * 2, [{"output_tokens": 1} | AT_NOON, *[AT_NOON] * 3]],
        [1, 5, 5, 5],
    ),
    "grown log with no times": ([[{}], [{}, {}]], [5, 5]),
    "chance equality with no times": ([[{}], [{"output_tokens": 1}, {}]], [1, 5, 5]),
    "row numbers as ids": ([[call("1")], [call("1", model="acme-2")], [call("1")]], [5, 5]),
    "other label": ([[AT_NOON | {"label": "a"}], [AT_NOON | {"label": "b"}]], [5, 5]),
}


@pytest.fixture(scope="module")
def costs(new_replay):
    records = [
        record
        for name, (files, _) in SCENARIOS.items()
        for number, rows in enumerate(files)
        for record in lines(f"{name} {number}", name, *rows)
    ]
    example = {"model": "acme-1", "source": "x", "workload": "example", "is_embedded": True}
    replay = new_replay().replace("stored.requests", [*records, example])
    return replay.replace("request_rates", []).table("request_costs")


@pytest.mark.parametrize("name", SCENARIOS)
def test_requests_kept(costs, name):
    assert sorted(costs.filter(workload=name)["output_tokens"]) == SCENARIOS[name][1]


def test_examples_drop_out_once_anything_is_imported(costs):
    assert not costs["is_example"].any()
