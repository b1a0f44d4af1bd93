"""`inferdex compare` and `inferdex choose`."""

import json
import shlex

import pytest

ANSWERS = {
    "compare small large --workload graded": [
        "graded: large is cheaper than small, at $0.0110 per task against $0.0410, on 20 shared",
        "small costs 3.73 times as much (95%: 3.73 to 3.73)",
        "is more than noise",
        "This is a price reversal: small is listed cheaper, at $3.00 against $15.00",
        "Why small costs more per task: reasoning tokens +$0.113, output price -$0.0824",
        "Accuracy: large 100.0%, small 50.0%; the difference is more than noise",
        "Left out, as one side has no cost for them: 2 tasks of large",
        "list prices of 2026-03-15",
    ],
    "compare small mid --workload close": ["could be noise", "no shared task has a score"],
    "compare SMALL twin --workload ties": ["both cost $0.00300 per task"],
    "compare mid twin --workload graded": ["too few shared tasks"],
    "compare small mid --workload billed": ["cannot be split into causes", "as billed"],
    "compare small mid --workload 'no ids'": ["the log has no task ids", "own 30 requests (95%"],
    "compare small unheard-of": ["unheard-of has no cost: unknown model"],
    "compare small free": ["free is cheaper than small, at $0.00 per task"],
    "compare 'small (low)' \"small (high) via o'there\"": ["labels: small (low) is cheaper"],
    "compare mid dated": ["acme/dated-2026-01-02 has no cost"],
    "compare mid twin": ["graded: twin is cheaper", "ties: both cost"],
    "choose --workload graded": [
        "choose mid, at $0.00400 per task and 60.0% accuracy",
        "Its closest rival is large. The lead is more than noise",
        "Left out: twin (it has a cost for 3 of 20 common tasks) and 1 more",
    ],
    "choose --workload graded --min-accuracy 0.6": [
        "choose mid",
        "It may miss the bar",
        "The cheapest that surely meets it is large",
    ],
    "choose --workload graded --min-accuracy 0.8": ["choose large", "No other configuration meets"],
    "choose --workload graded --budget 0.011": ["most accurate within the budget is large"],
    "choose --workload graded --min-accuracy 0.8 --budget 0.005": [
        "no configuration meets the bar",
        "most accurate within the budget is mid",
        "cheapest that is accurate enough is large",
    ],
    "choose --workload close": ["could be noise"],
    "choose --workload ties": ["costs the same"],
    "choose --workload alone": ["choose small", "No other configuration can be compared"],
    "choose --workload 'no ids'": [
        "lowest mean cost is that of small",
        "per request",
        "These are not the same tasks",
    ],
}
ERRORS = {
    "compare smal mid": "Did you mean small",
    "compare small mid --workload grade": "Did you mean graded",
    "compare small mid --workload labels": "could be any of",
    "compare mid mid --workload graded": "Name two different models",
    "compare free cut": "No workload has requests of both",
    "choose": "Name a --workload",
    "choose --workload close --min-accuracy 0.5": "has no scores",
    "choose --workload graded --min-accuracy 80": "write 80% as 0.8",
    "choose --workload graded --budget nan": "zero or more",
    "choose --workload graded --on 2026-01-01": "--on goes with --benchmark",
    "choose --benchmark b --workload graded": "neither --workload nor --budget",
    "choose --benchmark b": "needs --min-accuracy",
}


@pytest.fixture
def ask(run_cli, made_up_workspace):
    return lambda command: run_cli("-C", made_up_workspace, *shlex.split(command))


@pytest.mark.parametrize("command", ANSWERS)
def test_answers(ask, command):
    result = ask(command)
    assert result.returncode == 0, result.stderr
    for phrase in ANSWERS[command]:
        assert phrase in result.stdout


@pytest.mark.parametrize("command", ERRORS)
def test_errors(ask, command):
    result = ask(command)
    assert (result.returncode, result.stdout) == (1, "")
    assert ERRORS[command] in result.stderr


def test_json_is_data_alone(ask):
    ranked = json.loads(ask("choose --workload graded --format json").stdout)
    assert [row["configuration"] for row in ranked] == ["mid", "large", "small"]
    (pair,) = json.loads(ask("compare large mid --workload graded --format json").stdout)
    assert (pair["model_a"], pair["cost_usd_a"]) == ("mid", 0.004)


def test_a_benchmark_is_answered_from_published_runs(run_cli, built_workspace, replay):
    benchmark = replay.table("frontier_runs")["benchmark"].min()
    command = f"choose --benchmark {benchmark} --min-accuracy 0.5 --on 2025-06-01 --format json"
    result = run_cli("-C", built_workspace, *command.split())
    assert json.loads(result.stdout)[0]["score"] >= 0.5
