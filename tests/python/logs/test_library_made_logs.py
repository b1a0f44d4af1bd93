"""Files that Harbor and the OpenTelemetry SDK wrote, by `cases/logs/make.py`."""

import json
import shutil
from datetime import datetime

import pytest

from support import logs
from support.logs import read_log, write_lines
from support.paths import CASES

HARBOR = CASES / "logs" / "harbor"
TRAJECTORY = HARBOR / "traced" / "agent" / "trajectory.json"


def test_a_trajectory_gives_its_own_and_its_subagents_calls(tmp_path):
    log = read_log(shutil.copy(TRAJECTORY, tmp_path / "t.json"))
    assert log.format == "atif"
    assert log.tokens == [(400, 0, 600, 50), (1800, 1200, 0, 80), (70, 0, 0, 7)]
    assert log.rows.select("model", "calls", "effort", "cache_write_1h_tokens").rows() == [
        ("acme-1", 1, None, 600),
        ("acme-1", 2, "high", 0),
        ("acme-mini", 1, None, 0),
    ]
    assert log["billed_usd"] == [None] * 3
    assert log["request_id"] == read_log(TRAJECTORY)["request_id"]


def test_a_trajectory_without_step_metrics_gives_its_totals(read_records):
    trajectory = json.loads(TRAJECTORY.read_text())
    trajectory["steps"] = [step | {"metrics": None} for step in trajectory["steps"]]
    log = read_records([trajectory])
    assert (log.tokens, log["calls"]) == ([(4070, 0, 0, 137)], [None])


def test_a_trials_result_and_trajectory_are_the_same_graded_calls():
    result = read_log(HARBOR / "traced" / "result.json")
    assert result.format == "harbor"
    assert result.rows.equals(read_log(TRAJECTORY).rows)
    labels = result.rows.select("workload", "task", "trial", "score").unique().rows()
    assert labels == [("demo-bench", "fix-build", "traced", 1)]


def test_a_trial_without_a_trajectory_gives_its_totals():
    log = read_log(HARBOR / "untraced" / "result.json")
    assert (log.tokens, log["calls"], log["score"]) == ([(2870, 1200, 0, 137)], [None], [0])


def test_an_agents_own_log_in_a_trial_is_not_counted_again(tmp_path):
    trial = shutil.copytree(HARBOR / "traced", tmp_path / "trial")
    log = read_log(write_lines(trial / "agent" / "session.jsonl", logs.claude_code(logs.Call())))
    assert log.rows.is_empty()
    assert list(log.skipped.values()) == [1]


@pytest.mark.parametrize("encoding", ["otlp", "protobuf", "console"])
def test_spans_give_the_innermost_calls(encoding):
    log = read_log(CASES / "logs" / f"otel_{encoding}.json")
    assert log.tokens == [(100, 600, 300, 50), (300, 0, 0, 40), (None,) * 4]
    assert log.rows.select("provider", "reasoning_tokens", "finish_reason").rows() == [
        ("bedrock", 20, "stop"),
        (None, None, None),
        (None, None, None),
    ]
    shared = log.rows.select("model", "timestamp", "score").unique().rows()
    assert shared == [("acme-1", datetime(2026, 3, 10, 12), 1)]
    assert log["request_id"] == read_log(CASES / "logs" / "otel_otlp.json")["request_id"]
    assert log["request_id"][0] == "resp_0123456789abcdef"
