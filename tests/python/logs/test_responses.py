import json
from datetime import datetime

import pytest

from support import logs
from support.logs import NOON, Call, chat, read_log
from support.paths import CASES

FAULTS = [json.loads(line) for line in (CASES / "faults.jsonl").read_text().splitlines()]
LOG_FAULTS = [
    case for case in FAULTS if "fresh_input" in case["expected"] and case["format"] != "csv"
]
UNKNOWN = (None,) * 4


@pytest.mark.parametrize("case", LOG_FAULTS, ids=lambda case: case["id"])
def test_reported_faults_give_their_token_counts(read_records, case):
    log, want = read_records(case["records"]), case["expected"]
    output = want["output_visible"] + want["reasoning"]
    assert log.totals == (want["fresh_input"], want["cache_read"], want["cache_write"], output)
    assert log.rows["reasoning_tokens"].sum() == want["reasoning"]
    assert log.rows["calls"].sum() == want["requests"]
    assert log.rows["timestamp"].null_count() == 0


def test_an_own_key_adds_the_hosts_bill_to_openrouters_fee(read_records):
    case = next(case for case in FAULTS if case["id"] == "openrouter-byok")
    log = read_records(case["records"])
    assert log["billed_usd"] == pytest.approx([0.03, 0.0315, 0.03])
    assert set(log["provider"]) == {"openrouter"}


def test_a_cost_from_an_unknown_host_is_no_bill(read_records):
    bodies = [chat(Call(number)) for number in range(3)]
    bodies[0]["usage"]["cost"] = 0.5
    bodies[1]["usage"]["cost"] = {"total_cost": 0.5}
    bodies[2]["usage"]["cost_in_usd_ticks"] = 5 * 10**9
    log = read_records(bodies)
    assert log["billed_usd"] == [None, None, 0.5]
    assert log["provider"] == [None, None, "xai"]


def test_a_wrapper_gives_its_time_and_labels(read_records):
    labels = {
        "workload": "w",
        "task": "t",
        "trial": "2",
        "label": "l",
        "score": 1,
        "role": "grader",
    }
    wrapper = {"ts": "2026-05-01T02:00:00+02:00", "request": {"model": "acme-2"}, **labels}
    row = read_records([wrapper | {"response": logs.bedrock(Call())}]).rows.row(0, named=True)
    assert row.items() >= labels.items()
    assert (row["timestamp"], row["model"]) == (datetime(2026, 5, 1), "acme-2")
    assert row["provider"] == "bedrock"


@pytest.mark.parametrize("fast", [False, True])
def test_every_spelling_of_a_time_is_read(read_records, in_blocks, fast):
    if fast:
        in_blocks()
    unix = logs.NOON_UNIX
    times = [NOON, "2026-03-10 07:00:00-05:00", "2026-03-10T12:00:00.000", unix, unix * 1000]
    times += [str(unix * 10**9), "Tue, 10 Mar 2026 12:00:00 GMT"]
    log = read_records([logs.anthropic(Call()) | {"time": time} for time in [*times, None]])
    assert log["timestamp"] == [datetime(2026, 3, 10, 12)] * len(times) + [None]


@pytest.mark.parametrize("layout", ["pretty", "array", "appended", "sse", "windows"])
def test_bodies_may_be_laid_out_in_any_usual_way(tmp_path, layout):
    bodies = [chat(Call(0)), logs.anthropic(Call(1))]
    text = {
        "pretty": json.dumps({"chunks": bodies}, indent=2),
        "array": json.dumps(bodies, indent=2),
        "appended": "".join(json.dumps(body, indent=2) for body in bodies),
        "sse": ": hi\n"
        + "".join(f"event: x\ndata: {json.dumps(b)}\n\n" for b in bodies)
        + "data: [DONE]\n",
        "windows": "\ufeff" + "\r\n\r\n".join(map(json.dumps, bodies)),
    }[layout]
    (tmp_path / "log").write_bytes(text.encode())
    assert read_log(tmp_path / "log").tokens == [Call().tokens] * 2


@pytest.mark.parametrize("stream", [logs.chat_stream, logs.response_stream, logs.bedrock_stream])
def test_an_aborted_stream_is_kept_without_usage(read_records, stream):
    log = read_records([*stream(Call(0))[:-1], *stream(Call(1))])
    assert log.tokens == [UNKNOWN, Call().tokens]


def test_an_aborted_anthropic_stream_has_input_but_no_output(read_records):
    log = read_records([*logs.anthropic_stream(Call(0))[:2], *logs.anthropic_stream(Call(1))])
    assert log.tokens == [(100, 600, 300, None), Call().tokens]
    assert log["finish_reason"] == [None, "end_turn"]


def test_usage_of_nothing_but_zeros_is_unknown(read_records):
    assert read_records([chat(Call(0, 0, 0, 0, 0, 0))]).tokens == [UNKNOWN]


def test_interleaved_streams_are_told_apart_by_the_wrapper(read_records):
    calls = [Call(0, visible=5), Call(1, visible=9)]
    events = zip(*map(logs.anthropic_stream, calls), strict=True)
    lines = [{"request_id": n, "event": event} for pair in events for n, event in enumerate(pair)]
    assert read_records(lines).tokens == [call.tokens for call in calls]


def test_gemini_chunks_without_ids_end_at_a_finish_reason(read_records):
    calls = [Call(0, write=0, visible=5), Call(1, write=0, visible=9)]
    chunks = [chunk | {"responseId": None} for call in calls for chunk in logs.gemini_stream(call)]
    log = read_records(chunks + chunks[:1])
    assert log.tokens[:2] == [call.tokens for call in calls]
    assert log["usage_is_lower_bound"] == [False, False, True]


def test_a_local_server_may_use_an_id_again(read_records):
    chunks = [
        chunk | {"id": "chatcmpl-7", "created": logs.NOON_UNIX + hour * 3600}
        for hour in range(2)
        for chunk in logs.chat_stream(Call())
    ]
    log = read_records(chunks)
    assert log.tokens == [Call().tokens] * 2
    assert len(set(log["request_id"])) == 2


def test_reasoning_beyond_the_output_is_cut_and_flagged(read_records):
    body = chat(Call())
    body["usage"]["completion_tokens_details"]["reasoning_tokens"] = 70
    log = read_records([body])
    assert (log["output_tokens"], log["reasoning_tokens"], len(log.notices)) == ([50], [50], 1)


def test_what_else_changes_the_bill_is_kept(read_records):
    extras = {"speed": "fast", "inference_geo": "us", "server_tool_use": {"web_search_requests": 2}}
    hourly = logs.bedrock(Call())
    hourly["usage"]["cacheDetails"] = [{"ttl": "1h", "inputTokens": 200}, {"ttl": "5m"}]
    batch = {"id": "batch_req_1", "custom_id": "q1", "response": {"body": chat(Call(1))}}
    log = read_records([logs.anthropic(Call(), **extras), hourly, batch])
    assert log["service_tier"] == ["fast", None, "batch"]
    assert log["inference_geo"] == ["us", None, None]
    assert log["web_searches"] == [2, None, None]
    assert log["cache_write_1h_tokens"] == [0, 200, 0]


def test_the_python_sdks_spelling_of_gemini_is_read(read_records):
    usage = {"prompt_token_count": 9, "thoughts_token_count": 4, "traffic_type": "ON_DEMAND_FLEX"}
    log = read_records([{"model_version": "models/acme-1", "usage_metadata": usage}])
    assert log.tokens == [(9, 0, 0, 4)]
    assert log.rows.select("model", "provider", "service_tier").row(0) == (
        "acme-1",
        "vertex_ai",
        "flex",
    )


def test_records_that_are_no_responses_are_counted(read_records):
    log = read_records([{"error": {"message": "overloaded"}}, *logs.anthropic_stream(Call())])
    assert log.skipped == {"records that hold no model response": 1}


@pytest.mark.parametrize("block_bytes", [1500, 10**6])
def test_blocks_give_the_rows_that_lines_give(read_records, in_blocks, block_bytes):
    writers = [write for name, write in logs.DIALECTS.values() if name == "responses"]
    records = [record for n, write in enumerate(writers) for record in write([Call(n, write=0)])]
    records += [chat(Call(99), label={"text": logs.SECRET}, task=logs.SECRET * 99, score=7)]
    slow = read_records(records)
    in_blocks(block_bytes)
    fast = read_records(records)
    assert fast.rows.sort("file_line").equals(slow.rows.sort("file_line"))
    assert fast.skipped == slow.skipped == {}
    assert logs.SECRET not in fast.rows.write_csv()
