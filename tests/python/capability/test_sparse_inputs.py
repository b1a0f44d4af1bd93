"""Every public table of capability, built from next to nothing."""

from datetime import date

import polars as pl
import pytest

SCORE = {"source": "epoch", "scope": "public", "release_date": date(2025, 1, 1), "score": 0.0}
CASES = {
    "nothing": [],
    "one score": [SCORE | {"model": "a", "benchmark": "gpqa_diamond"}],
    "all zeros in one month": [
        SCORE | {"model": f"m{number}", "benchmark": benchmark}
        for number in range(30)
        for benchmark in ("gpqa_diamond", "math_level_5", "mmlu_external", "gsm8k_external")
    ],
}


@pytest.mark.parametrize("scores", CASES.values(), ids=CASES)
def test_there_are_reasons_and_no_numbers(replay, scores):
    replay.replace("stg_scores", scores)
    for name in ("stg_battles", "crosswalk", "scored_models", "task_costs"):
        replay.replace(name, [])
    for name, node in replay.nodes.items():
        if node["original_file_path"].startswith("models/capability") and node["schema"] == "main":
            floats = replay.table(name).select(pl.col(pl.Float64))
            assert all(column.is_finite().all() for column in floats), name
    capability = replay.table("capability")
    assert (capability["value"].count(), capability["reason"].null_count()) == (0, 0)
    assert set(replay.table("validity_audit")["disposition"]) == {"not established"}
