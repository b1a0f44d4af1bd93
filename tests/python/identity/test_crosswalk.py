import csv
from datetime import datetime

import duckdb
import polars as pl
import pytest

from support.paths import CASES

# Invented names, so that no rule can have been written for them.
SCORED = {
    "zephyra-2-2026-01-15_high": "2026-01-15",
    "zephyra-2-2026-01-15_low": "2026-01-15",
    "zephyra-2-mini": "2026-02-01",
    "Orcus-3.1-70B-Instruct": "2026-01-01",
    "Orcus-3.1-8B": "2026-01-01",
    "Orcus-3.1-8B-Instruct": "2026-01-01",
    "tern-1-0301": "2025-03-01",
    "tern-1-0901": "2025-09-01",
    "kite-4-preview": "2026-01-01",
    "wren-1.5b": "2026-01-01",
}
BOTH_EFFORTS = ["zephyra-2-2026-01-15_high", "zephyra-2-2026-01-15_low"]
NAMES = {
    "host/zephyra-2-20260115": BOTH_EFFORTS,
    "us.acme.zephyra-2-20260115-v1:0": BOTH_EFFORTS,
    "Zephyra 2": BOTH_EFFORTS,
    "zephyra-2 (high)": BOTH_EFFORTS[:1],
    "zephyra-2 (medium)": [],
    "zephyra-2-mini:free": ["zephyra-2-mini"],
    "zephyra-2-mini-2026-02-02": ["zephyra-2-mini"],
    "zephyra-2-mini-2026-06-01": [],
    "zephyra-2-mini-latest": [],
    "zephyra-2-nano": [],
    "zephyra-2.1": [],
    "zephyra-22": [],
    "ft:zephyra-2-mini": [],
    "ollama/zephyra-2-mini": [],
    "orcus3p1-70b-instruct": ["Orcus-3.1-70B-Instruct"],
    "orcus-3-1-70b-chat": ["Orcus-3.1-70B-Instruct"],
    "orcus-3.1-70b-instruct-fp8": [],
    "orcus-1.3-70b-instruct": [],
    "orcus-3.1-7b-instruct": [],
    "orcus-3.1-instruct": [],
    "orcus3.1-8b": [],
    "Orcus-3.1-8B": ["Orcus-3.1-8B"],
    "tern-1": [],
    "tern-1@0901": ["tern-1-0901"],
    "kite-4": ["kite-4-preview"],
    "wren-1p5b": ["wren-1.5b"],
    "wren-15b": [],
    "wren-1-5b": [],
    "'; drop table x; -- {{ 1 }}": [],
}


@pytest.fixture(scope="module")
def invented(new_replay):
    scores = [
        {"model": model, "release_date": datetime.fromisoformat(day).date(), "benchmark": "b"}
        | {"score": 0.5, "source": "epoch", "scope": "public"}
        for model, day in SCORED.items()
    ]
    prices = [
        {"model": name, "provider": "host", "source": "list", "scope": "market"}
        | {"captured_at": datetime(2026, 7, 1)}
        for name in NAMES
    ]
    return new_replay().replace("stored.scores", scores).replace("stored.prices", prices)


@pytest.mark.parametrize(("name", "model_ids"), NAMES.items())
def test_the_rules_hold_for_unseen_names(invented, name, model_ids):
    rows = invented.table("crosswalk").filter(source="list", name=name)
    assert rows.height
    assert rows["model_id"].drop_nulls().sort().to_list() == model_ids


def test_an_unmatched_name_is_listed_with_its_nearest_candidates(invented):
    [row] = invented.table("unmatched_names").filter(name="zephyra-2-nano").to_dicts()
    assert row["nearest_model_ids"].startswith("zephyra-2")


def test_the_labelled_names_have_no_wrong_match_and_few_misses(built_workspace):
    with duckdb.connect(built_workspace / "inferdex.duckdb", read_only=True) as db:
        ours = set(
            db.sql("select source, name, model_id from crosswalk where tier <> ''").fetchall()
        )
    cases = list(csv.DictReader((CASES / "crosswalk.csv").read_text().splitlines()))
    labelled = {(case["source"], case["name"]) for case in cases}
    true = {
        (case["source"], case["name"], model_id)
        for case in cases
        for model_id in filter(None, case["model_ids"].split("|"))
    }
    ours = {match for match in ours if match[:2] in labelled}
    assert ours - true == set()
    assert len(ours & true) >= 0.9 * len(true)


def test_a_floating_name_means_one_snapshot_at_a_time(replay):
    spans = replay.table("dated_crosswalk").filter(
        source="litellm", provider="openai", name="gpt-4o"
    )
    assert spans.sort("valid_from")["model_id"].to_list() == [
        "gpt-4o-2024-05-13",
        "gpt-4o-2024-08-06",
    ]


def test_a_workspace_can_add_and_refuse_matches(replay, tmp_path):
    (tmp_path / "aliases.csv").write_text("alias,model\ngpt-4-0613,\ngpt-5.2-chat,gpt-5-chat\n")
    names = replay.use_workspace(tmp_path, kinds=[]).table("crosswalk").filter(source="litellm")
    assert names.filter(name="gpt-4-0613")["model_id"].to_list() == [None]
    assert names.filter(name="azure/gpt-5.2-chat")["model_id", "tier"].rows() == [
        ("gpt-5-chat", "alias")
    ]


def test_a_name_that_denotes_two_models_fails_the_build(replay):
    rows = pl.DataFrame({"name": "x", "model_id": ["gpt-4-0314", "gpt-4-0613"]})
    replay.replace("dated_crosswalk", rows)
    assert replay.failures("assert_a_name_denotes_one_model_at_a_time").height == 1
