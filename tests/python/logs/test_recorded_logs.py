"""Real logs against totals worked out by other tools. Where we differ, a test shows why."""

import csv
import json
from collections import Counter

import polars as pl
import pytest

from support.logs import CLASSES, read_log
from support.paths import outside

EXPECTED_COLUMNS = {
    "fresh_input": "fresh_input_tokens",
    "cache_read": "cache_read_tokens",
    "cache_write": "cache_write_tokens",
    "output_incl_reasoning": "output_tokens",
    "reasoning": "reasoning_tokens",
}
EXPLAINED = ("vitals_", "gemini_openai_compat", "openrouter.jsonl", "vercel-aisdk")
IS_SIDE_CALL = pl.col("request_id").str.contains(":(compaction|advisor_message):").fill_null(False)


@pytest.fixture(scope="module")
def expected():
    with outside("logs/expected.csv").open() as table:
        return {row["file"].removeprefix("logs/"): row for row in csv.DictReader(table)}


@pytest.fixture(scope="module")
def logs(expected):
    return {name: read_log(outside(f"logs/{name}")) for name in expected}


def records(name):
    return [json.loads(line) for line in outside(f"logs/{name}").read_text().splitlines()]


def differences(rows, want):
    ours = {"calls": rows.height} | {
        key: rows[name].sum() for key, name in EXPECTED_COLUMNS.items()
    }
    return {key: n - int(want[key]) for key, n in ours.items() if want[key] and n != int(want[key])}


def test_every_log_gives_its_expected_totals(logs, expected):
    found = {}
    for name, log in logs.items():
        rows = log.rows.filter(~IS_SIDE_CALL)
        if log.format == "claude_code":  # Without the copies of a subagent's messages.
            rows = rows.filter(model=expected[name]["model"])
        if not any(part in name for part in EXPLAINED):
            found[name] = differences(rows, expected[name])
    assert len(found) == len(expected) - 5
    assert {name: gap for name, gap in found.items() if gap} == {}


def test_each_log_is_known_by_its_content(logs):
    by_folder = {"providers": "responses", "litellm": "litellm_logs"}
    for name, log in logs.items():
        folder = name.split("/")[0]
        assert log.format == by_folder.get(folder, folder)


def test_ids_are_unique_in_a_file_and_shared_only_by_copies(logs):
    ids = pl.concat(log.rows.select("request_id", file=pl.lit(name)) for name, log in logs.items())
    ids = ids.drop_nulls()
    assert not ids.is_duplicated().any()
    shared = ids.filter(pl.col("request_id").is_duplicated())
    # A response both streamed and retrieved, two messages of a subagent quoted by its parent, and
    # one Inspect log in both its forms.
    assert shared.group_by("file").len()["len"].sort().to_list() == [1, 1, 2, 2, 5, 5]


def test_claude_codes_folder_holds_each_message_once(logs, expected):
    names = [name for name in logs if name.startswith("claude_code")]
    rows = pl.concat(logs[name].rows for name in names).unique("request_id")
    keys = ["calls", *EXPECTED_COLUMNS]
    want = {key: sum(int(expected[name][key] or 0) for name in names) for key in keys}
    assert differences(rows, want) == {}
    assert rows["cache_write_1h_tokens"].equals(rows["cache_write_tokens"])
    assert rows["usage_is_lower_bound"].all()


@pytest.mark.parametrize("name", ["inspect/vitals_gpt4o.json", "inspect/vitals_sonnet37.json"])
def test_vitals_own_totals_leave_out_the_graders_calls(logs, expected, name):
    rows = logs[name].rows
    assert differences(rows.filter(role="solver"), expected[name]) == {"calls": -26}
    assert f"model events sum to {rows['output_tokens'].sum()} output" in expected[name]["note"]


def test_gemini_behind_openais_interface_shows_thinking_only_in_the_total(logs):
    name = "providers/gemini_openai_compat.jsonl"
    totals = [record["response"]["usage"]["total_tokens"] for record in records(name)]
    assert [sum(tokens) for tokens in logs[name].tokens] == totals


def test_tokens_written_and_read_back_by_one_call_leave_the_prompt_once(logs, expected):
    name = "providers/openrouter.jsonl"
    rows = logs[name].rows
    both = rows.filter(
        pl.col("cache_write_tokens") > 0,
        pl.col("cache_read_tokens") == pl.col("cache_write_tokens"),
    )
    call = both.row(0, named=True)
    # Taking them out twice, as the expected figure does, would make this call's input negative.
    assert differences(rows, expected[name]) == {"fresh_input": call["cache_write_tokens"]}
    assert call["fresh_input_tokens"] < call["cache_write_tokens"]
    usd_per_mtok = dict(zip(CLASSES, [0.30, 0.03, 1 / 12, 2.50], strict=True))
    cost = sum(call[name] * rate for name, rate in usd_per_mtok.items()) / 1e6
    assert cost == pytest.approx(call["billed_usd"])


def test_a_generation_around_another_is_the_same_call(logs):
    name = "langfuse/vercel-aisdk-2025-11-17.json"
    outer, inner, _ = json.loads(outside(f"logs/{name}").read_text())["observations"]
    assert inner["parentObservationId"] == outer["id"]
    reported = outer["metadata"]["attributes"]
    tokens = (
        int(reported["ai.usage.promptTokens"]),
        0,
        0,
        int(reported["ai.usage.completionTokens"]),
    )
    assert logs[name].tokens == [tokens]


def test_compactions_and_advisers_are_calls_beyond_the_messages_own_usage(logs):
    name = "providers/anthropic.jsonl"
    usages = [record["response"]["usage"] for record in records(name)]
    parts = [part for usage in usages for part in usage.get("iterations") or [usage]]
    assert logs[name].rows.filter(IS_SIDE_CALL).height == 5
    assert logs[name].rows["output_tokens"].sum() == sum(part["output_tokens"] for part in parts)


def test_only_a_providers_own_charge_is_a_bill(logs):
    billed = {name for name, log in logs.items() if log.rows["billed_usd"].is_not_null().any()}
    assert billed == {"providers/openrouter.jsonl", "providers/openrouter_stream.jsonl"}


def test_inspect_samples_have_their_calls_graders_and_scores(logs):
    with outside("logs/inspect_samples_expected.csv").open() as table:
        samples = list(csv.DictReader(table))
    assert len(samples) == 176
    for sample in samples:
        rows = logs[sample["file"].removeprefix("logs/")].rows.filter(
            pl.col("trial").str.starts_with(f"{sample['epoch']}@"), task=sample["sample_id"]
        )
        scores = json.loads(sample["scores"])
        is_model_graded = any(name.startswith("model_graded") for name in scores)
        assert rows.height == int(sample["model_calls"])
        assert rows["output_tokens"][0] == int(sample["output_tokens_first_call"])
        assert rows.filter(role="grader").height == is_model_graded
        own_total = rows.filter(role="solver") if "vitals" in sample["file"] else rows
        assert own_total["output_tokens"].sum() == int(sample["output_tokens_all_calls"])
        grade = {"C": 1, "P": 0.5, "I": 0}.get(next(iter(scores.values()), None))
        assert set(rows["score"]) == {grade}


def test_each_body_agrees_with_genai_prices_or_says_more():
    name = "providers/genai_prices_usages.jsonl"
    rows = read_log(outside(f"logs/{name}")).rows.unique("file_line", keep="first")
    ours = {line: tokens for line, *tokens in rows.select("file_line", *CLASSES).iter_rows()}
    keys = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
    causes = Counter()
    for line, record in enumerate(records(name), 1):
        theirs = [[each["usage"].get(key, 0) for key in keys] for each in record["extracted"]]
        fresh, read, write, output = (tokens or 0 for tokens in ours.get(line, [0] * 4))
        prompt, usage = fresh + read + write, record["body"].get("usage", {})
        if [prompt, read, write, output] in theirs:
            continue
        if "billed_units" in record["body"].get("meta", {}):
            causes["a Cohere embedding, which is not read"] += line not in ours
        elif [prompt, 0, write, output] in theirs and read == usage["num_cached_tokens"]:
            causes["it misses Mistral's cache count"] += 1
        else:
            assert prompt + output == usage["total_tokens"]
            causes["it misses thinking that shows only in the total"] += 1
    assert sorted(causes.values()) == [2, 4, 29]


def test_large_files_are_read_just_as_small_ones(logs, in_blocks):
    names = [name for name in logs if name.startswith("providers")]
    in_blocks()
    for name in names:
        assert read_log(outside(f"logs/{name}")).rows.equals(logs[name].rows), name
