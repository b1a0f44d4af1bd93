"""Inspect, coding agents, LiteLLM and Langfuse: what the recorded logs have no example of."""

import json
import shutil
import zipfile
from datetime import datetime

import pytest

from support import logs
from support.logs import Call, inspect_event, inspect_log, read_log
from support.paths import CASES


def inspect_usage(model, version, read_records, **usage):
    event = inspect_event(Call(), model=model, output={"usage": usage})
    return read_records([inspect_log([event], version)]).tokens[0]


@pytest.mark.parametrize(
    ("model", "version", "given", "total"),
    [
        ("openai/acme", "0.3.95.dev16", 1000, 1050),
        ("openai/acme", "0.3.299", 400, 1050),
        ("openai/acme", "0.3.299", 1000, 1050),
        ("anthropic/acme", "0.3.95", 400, 1050),
        ("anthropic/acme", "0.3.20", 400, 450),
    ],
)
def test_inspects_input_is_read_as_its_writer_meant_it(read_records, model, version, given, total):
    usage = {"input_tokens": given, "input_tokens_cache_read": 600, "output_tokens": 50}
    found = inspect_usage(model, version, read_records, **usage, total_tokens=total)
    assert found == (400, 600, 0, 50)


@pytest.mark.parametrize("output", [30, 50])
def test_inspects_output_includes_reasoning_in_every_version(read_records, output):
    usage = {"input_tokens": 100, "output_tokens": output, "reasoning_tokens": 20}
    found = inspect_usage("google/acme", "0.3.200", read_records, **usage, total_tokens=150)
    assert found == (100, 0, 0, 50)


def test_inspect_tells_solvers_from_graders_and_skips_what_cost_nothing(read_records):
    events = [
        inspect_event(Call(), cache="read"),
        inspect_event(Call(), error="overloaded", output={}),
        {"event": "tool", "events": [inspect_event(Call(), model="anthropic/bedrock/acme")]},
        inspect_event(Call(), role="grader", model="openai-api/deepseek/acme"),
        {"event": "span_begin", "id": "a", "type": "scorers"},
        {"event": "span_begin", "id": "b", "parent_id": "a", "type": "agent"},
        inspect_event(Call(), span_id="b", model="openrouter/maker/acme"),
    ]
    log = read_records([inspect_log(events)])
    assert log.rows.select("role", "provider", "model").rows() == [
        ("solver", "bedrock", "acme"),
        ("grader", "deepseek", "acme"),
        ("grader", "openrouter", "maker/acme"),
    ]
    assert list(log.skipped.values()) == [1, 1]


@pytest.mark.parametrize(
    ("value", "score"),
    [
        ("P", 0.5),
        ("N", 0),
        (True, 1),
        ("0.25", 0.25),
        ({"a": "C"}, 1),
        (7, None),
        (float("nan"), None),
    ],
)
def test_inspects_scores_become_fractions(read_records, value, score):
    assert read_records([inspect_log([inspect_event(Call())], score=value)])["score"] == [score]


def test_an_inspect_log_without_samples_gives_its_totals(read_records):
    usage = inspect_event(Call())["output"]["usage"]
    header = inspect_log([]) | {"samples": None, "stats": {"model_usage": {"openai/acme": usage}}}
    log = read_records([header])
    assert (log.tokens, log["calls"]) == ([Call().tokens], [None])


def test_a_running_inspect_log_has_the_ids_of_the_finished_one(tmp_path, read_records):
    finished = inspect_log([inspect_event(Call())])
    with zipfile.ZipFile(tmp_path / "run.eval", "w") as archive:
        archive.writestr("_journal/start.json", json.dumps({"eval": finished["eval"]}))
        archive.writestr("samples/1_epoch_1.json", json.dumps(finished["samples"][0]))
    assert read_log(tmp_path / "run.eval").rows.equals(read_records([finished]).rows)


def uuid7(second):
    return f"{(logs.NOON_UNIX + second) * 1000:012x}70008000000000000000"


@pytest.mark.parametrize("has_turn_ids", [True, False])
def test_a_codex_fork_gives_replayed_calls_their_first_ids(read_records, has_turn_ids):
    def rollout(session, turns):
        events = list(logs.codex([Call(), Call()]))[2::2]
        yield {"type": "session_meta", "payload": session}
        for turn, event in zip(turns, events, strict=False):
            context = {"model": "acme-1", "turn_id": uuid7(turn) if has_turn_ids else None}
            yield {"type": "turn_context", "payload": context}
            yield event | {"timestamp": "2026-04-01T00:00:00Z"}

    parent = read_records(rollout({"id": uuid7(0)}, [1]))
    fork = read_records(rollout({"id": uuid7(50), "forked_from_id": uuid7(0)}, [1, 51]))
    stranger = read_records(rollout({"id": uuid7(60)}, [61]))
    assert fork["request_id"][:1] == parent["request_id"]
    assert len({*fork["request_id"], *stranger["request_id"]}) == 3
    if has_turn_ids:
        assert fork["timestamp"] == [datetime(2026, 3, 10, 12, 0, 1), datetime(2026, 4, 1)]


def test_claude_codes_own_messages_and_closing_totals_are_no_calls(read_records):
    line = logs.claude_code(Call())[1]
    notice = line | {"message": logs.anthropic(Call(1)) | {"model": "<synthetic>"}}
    closing = {"type": "result", "usage": line["message"]["usage"]}
    cut_emoji = {"type": "user", "message": {"content": "\ud83d"}}
    assert read_records([cut_emoji, line, notice, closing]).tokens == [Call().tokens]


def test_litellm_skips_cache_hits_and_failures_and_keeps_no_estimate(read_records):
    call = logs.litellm_spend(Call()) | {"custom_llm_provider": "openai"}
    entries = [
        call,
        call | {"request_id": "other", "api_base": "http://localhost:8000/v1"},
        call | {"cache_hit": "True"},
        call | {"request_id": "call_cache_hit1773144000.1"},
        call | {"status": "failure", "metadata": "{}"},
    ]
    log = read_records([{"data": entries}])
    assert log.rows.select("provider", "billed_usd").rows() == [("openai", None), (None, None)]
    assert list(log.skipped.values()) == [2, 1]


def test_langfuse_details_that_overlap_are_told_by_the_total(read_records):
    trace = logs.langfuse(Call())
    trace["observations"][1]["usageDetails"] |= {"input": 1000, "output": 50}
    assert read_records([trace]).tokens == [Call().tokens]


def test_only_a_langfuse_score_of_success_is_a_grade(read_records):
    scores = [{"traceId": Call().id, "name": "toxicity", "value": 0.1}]
    assert read_records([logs.langfuse(Call()) | {"scores": scores}])["score"] == [None]
    scores += [{"traceId": Call().id, "name": "Correctness", "value": 0.9}]
    assert read_records([logs.langfuse(Call()) | {"scores": scores}])["score"] == [0.9]


def test_an_inspect_samples_limit_ends_its_last_solver_call(read_records):
    log = inspect_log([inspect_event(Call())] * 2 + [inspect_event(Call(), role="grader")])
    log["samples"][0]["limit"] = {"type": "token", "limit": 1000}
    assert read_records([log])["finish_reason"] == [None, "token_limit", None]


@pytest.mark.parametrize("trial", ["traced", "untraced"])
def test_a_harbor_timeout_is_a_limit(tmp_path, trial):
    path = shutil.copytree(CASES / "logs/harbor" / trial, tmp_path / trial) / "result.json"
    timeout = {"exception_info": {"exception_type": "AgentTimeoutError"}}
    path.write_text(json.dumps(json.loads(path.read_text()) | timeout))
    assert set(read_log(path)["finish_reason"]) == {"time_limit"}
