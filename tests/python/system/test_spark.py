import json
import shutil
from importlib.util import find_spec

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from inferdex.importing import import_paths
from support.cost_cases import COST_CASES, write_case, write_csv
from support.processes import query, run


@pytest.mark.skipif(
    not (find_spec("pyspark") and shutil.which("java")), reason="needs Java and the spark extra"
)
def test_spark_and_duckdb_agree_on_every_fault_case(replay, tmp_path):
    aliases = []
    for number, case in enumerate(COST_CASES.values()):
        # Each case gets models of its own, so that all can share one workspace.
        own = json.loads(json.dumps(case).replace("acme", f"acme{number}x"))
        import_paths(tmp_path, write_case(own, tmp_path / "cases" / case["id"]))
        aliases += own.get("aliases", [])
    write_csv(tmp_path / "aliases.csv", aliases)
    graded = [
        {"timestamp": "2026-03-10", "model": f"acme{model}x-1", "task": task, "score": task % 2}
        | {"workload": "quiz", "input_tokens": 100 * task, "output_tokens": 7 + model}
        for model in range(2)
        for task in range(1, 6)
    ]
    import_paths(tmp_path, [write_csv(tmp_path / "graded.csv", graded)])

    run(tmp_path, "build", "--spark", embedded=False)

    replay.use_workspace(tmp_path, embedded=False)
    for name in ("request_costs", "daily_spend", "task_costs", "workload_costs"):
        expected = replay.table(name)
        assert expected["cost_usd"].count() >= 2
        found = query(tmp_path, f"from {name}").select(expected.columns)
        assert_frame_equal(*(rows.sort(pl.all()) for rows in (found, expected)))
