"""After any fault the last good database stands. One workspace meets them all in turn."""

import ctypes
import os
import random
import resource
import time

import duckdb
import pytest

from inferdex.building.failures import describe_failures
from inferdex.storage.imports import file_sha256
from support.processes import query, run, start

HOSTILE = "=cmd'; drop table x; -- {{ 7*7 }} <b>"


def import_log(workspace, name, tokens):
    path = workspace / f"{name}.csv"
    path.write_text(
        f"timestamp,model,workload,input_tokens,output_tokens\n2026-03-01,{HOSTILE},{HOSTILE},{tokens},0\n"
    )
    run(workspace, "import", path)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("builds") / 'l\'été "2027" [a] {{ b }}'
    folder.mkdir()
    (folder / "prices.csv").write_text(
        f"model,valid_from,input_usd_per_mtok,output_usd_per_mtok\n{HOSTILE},2026-01-01,2,2\n"
    )
    run(folder, "import", folder / "prices.csv")
    import_log(folder, "first", 1_000_000)
    assert "cost $2.00" in run(folder, "build", embedded=False)
    return folder


@pytest.fixture
def unchanged(workspace):
    files = [workspace / "inferdex.duckdb", *workspace.glob("imports/*/*")]
    before = list(map(file_sha256, files))
    yield workspace
    assert list(map(file_sha256, files)) == before


def test_names_stay_text_and_no_data_gives_reasons(workspace):
    assert set(query(workspace, "from daily_spend")["model"]) == {HOSTILE}
    headline = query(workspace, "from headline")
    assert headline["rate"].is_null().all()
    assert headline["reason"].is_not_null().all()


def test_two_builds_at_once_skip_the_market_and_spare_an_open_reader(workspace):
    import_log(workspace, "second", 500_000)
    with duckdb.connect(workspace / "inferdex.duckdb", read_only=True) as reader:
        builds = [start(workspace, "build", embedded=False) for _ in range(2)]
        outputs = [build.communicate()[0] for build in builds]
        assert reader.sql("select count(*) from request_costs").fetchall() == [(1,)]
    assert all("cost $3.00" in output and "were skipped" in output for output in outputs)
    assert any("Waiting for another command" in output for output in outputs)


def test_a_kill_at_random_points(unchanged):
    delays = random.Random(0)
    for _ in range(3):
        with start(unchanged, "build", "--full", embedded=False) as build:
            time.sleep(delays.uniform(0.3, 5))
            build.kill()
    assert query(unchanged, "from request_costs").height


def test_a_full_disk(unchanged):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3 << 20, 3 << 20))

    options = {"embedded": False, "succeeds": False, "preexec_fn": limit_file_size}
    assert "Error" in run(unchanged, "build", **options)
    assert "Error" in run(unchanged, "build", "--full", **options)


def test_a_read_only_folder(unchanged):
    def obey_permissions():
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(24, 1)  # Gives up root's right to ignore them.

    folders = [unchanged, unchanged / ".inferdex"]
    try:
        for folder in folders:
            folder.chmod(0o555)
        assert "denied" in run(unchanged, "build", succeeds=False, preexec_fn=obey_permissions)
        assert "Total" in run(unchanged, "spend", preexec_fn=obey_permissions)
    finally:
        for folder in folders:
            folder.chmod(0o755)


def test_a_corrupt_import(unchanged):
    part = next(unchanged.glob("imports/*/requests*.parquet"))
    content = part.read_bytes()
    try:
        part.write_bytes(content[:50])
        assert f"{part.name} is damaged" in run(unchanged, "build", succeeds=False)
    finally:
        part.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("aliases.csv", "alias,model,valid_from\na,b,soon\n", "aliases.csv, line 2"),
        ("index_variants.csv", "spec,splice\nmine,sideways\n", "last good database stands"),
    ],
)
def test_a_bad_reference_table(unchanged, name, text, cause):
    (unchanged / name).write_text(text)
    try:
        assert cause in run(unchanged, "build", embedded=False, succeeds=False)
    finally:
        (unchanged / name).unlink()


def test_a_failing_test_is_told_with_its_rows(workspace):
    failure = {"failed": "assert_all_is_priced", "kind": "rows", "count": 1}
    told = describe_failures(
        [failure | {"sql": "select model from daily_spend"}], workspace / "inferdex.duckdb"
    )
    assert told.startswith("The test that all is priced failed on 1 row")
    assert HOSTILE in told
