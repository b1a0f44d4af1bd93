"""Imports are whole or absent, are never doubled, and stay readable."""

import errno
import json
import os
import random
import shutil
import subprocess
import sys
import time

import polars as pl
import pytest

from inferdex.errors import InferdexError
from inferdex.importing import import_paths
from inferdex.storage import imports
from inferdex.storage.imports import list_imports, verified_parts
from inferdex.workspace import Workspace
from support.logs import Call, chat, write_lines
from support.paths import CASES

HEADER = "timestamp,model,fresh_input_tokens,output_tokens\n"


def table(path, *outputs):
    path.write_text(HEADER + "".join(f"2026-03-10T12:00:00Z,acme-1,1,{n}\n" for n in outputs))
    return path


def outputs(workspace):
    parts = (pl.read_parquet(path, glob=False) for _, path in verified_parts(workspace))
    return [tokens for part in parts for tokens in part["output_tokens"]]


def start_import(workspace, path):
    command = [sys.executable, "-m", "inferdex", "-C", workspace.root, "import", path]
    return subprocess.Popen(command, stderr=subprocess.DEVNULL)


@pytest.fixture
def workspace(tmp_path):
    """With one import already in it, under an awkward path."""
    workspace = Workspace(tmp_path / 'l\'été "2026" [a] {{ x }}')
    import_paths(workspace, [table(tmp_path / "first [1].csv", 7)])
    return workspace


def test_import_list_and_remove(run_cli, tmp_path):
    def run(*arguments):
        return run_cli("-C", tmp_path / "workspace", *arguments)

    table(tmp_path / "=a.csv", 1, 2)
    (tmp_path / "notes.txt").write_text("Nothing here")
    done = run("import", tmp_path / "*.*", "--workload", "w", "--date", "2026-01-01")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Read 2 requests" in done.stderr
    assert "notes.txt: its format is not one" in done.stderr
    (listed,) = json.loads(run("imports", "--format", "json").stdout)
    assert (listed["kind"], listed["rows"], listed["formats"]) == ("requests", 2, "table")
    assert "=a.csv" in run("imports", "list", "--files").stdout
    assert "There is no import '..'" in run("imports", "remove", listed["import_id"], "..").stderr
    assert run("imports", "remove", listed["import_id"]).returncode == 0
    assert json.loads(run("imports", "--format", "json").stdout) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "no such file"),
        ([".", "--format", "nope"], "The formats are"),
        ([".", "--date", "soon"], "2026-03-14"),
    ],
)
def test_a_wrong_argument_is_told_plainly(run_cli, tmp_path, arguments, message):
    done = run_cli("-C", tmp_path, "import", *arguments)
    assert done.returncode != 0
    assert message in done.stderr


def test_one_bad_file_stores_nothing(workspace, tmp_path):
    with pytest.raises(InferdexError, match=r"bad\.csv, line 2"):
        import_paths(workspace, [table(tmp_path / "good.csv", 1), table(tmp_path / "bad.csv", -1)])
    assert outputs(workspace) == [7]


def test_the_same_content_is_stored_once(workspace, tmp_path):
    report = import_paths(workspace, [table(tmp_path / "renamed.csv", 7), workspace.root])
    assert (report.import_id, report.already_stored, outputs(workspace)) == (None, 1, [7])


def test_overlaps_and_a_grown_log_count_each_request_once(workspace, tmp_path, replay):
    for count in (2, 3):
        calls = [Call(number, visible=number, reasoning=100) for number in range(count)]
        import_paths(workspace, [write_lines(tmp_path / "log.jsonl", map(chat, calls))])
    import_paths(workspace, [table(tmp_path / "overlap.csv", 7, 8, 8)])
    costs = replay.use_workspace(workspace.root, embedded=False).table("request_costs")
    assert sorted(costs["output_tokens"]) == [7, 8, 8, 100, 101, 102]


def test_a_version_1_workspace_still_builds(replay, tmp_path):
    shutil.copytree(CASES / "workspace_v1", tmp_path, dirs_exist_ok=True)
    replay.use_workspace(tmp_path, embedded=False)
    assert sorted(map(float, replay.table("request_costs")["cost_usd"])) == [0.003, 0.03]
    assert replay.table("stg_scores")["score"].to_list() == [0.5]
    assert replay.table("stg_battles")["votes"].to_list() == [3]
    assert replay.table("stg_runs")["cost_usd"].to_list() == [0.25]


@pytest.mark.parametrize(
    ("pattern", "content", "cause"),
    [
        ("*.parquet", b"PAR1", "has changed since it was imported"),
        ("*.parquet", None, "is missing"),
        ("manifest.json", b"{", "is damaged"),
        ("manifest.json", b'{"format_version": 2}', "Upgrade Inferdex"),
    ],
)
def test_a_damaged_import_is_named_and_can_be_removed(workspace, run_cli, pattern, content, cause):
    (path,) = workspace.imports.glob(f"*/{pattern}")
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(InferdexError, match=f"{cause}.*imports remove {path.parent.name}"):
        verified_parts(workspace)
    assert run_cli("-C", workspace.root, "imports").returncode == 0
    assert run_cli("-C", workspace.root, "imports", "remove", path.parent.name).returncode == 0
    assert verified_parts(workspace) == []


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("failing", [".parquet", ".json"])
def test_a_full_or_read_only_disk_stores_nothing(workspace, tmp_path, monkeypatch, code, failing):
    def write(path, content):
        path.write_bytes(content[:10])
        if path.suffix == failing:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(imports, "write_durably", write)
    with pytest.raises(InferdexError, match=f"{os.strerror(code)}. Nothing was imported"):
        import_paths(workspace, [table(tmp_path / "new.csv", 1)])
    assert outputs(workspace) == [7]


def test_a_kill_at_any_point_leaves_every_import_whole(workspace, tmp_path):
    path, rng = table(tmp_path / "long.csv", *range(150_000)), random.Random(0)
    staging = workspace.scratch / "import"
    for _ in range(3):
        shutil.rmtree(staging, ignore_errors=True)
        running = start_import(workspace, path)
        while running.poll() is None and not staging.exists():
            time.sleep(0.002)
        time.sleep(rng.uniform(0, 0.25))
        running.kill()
        running.wait()
        assert len(outputs(workspace)) in (1, 150_001)
    import_paths(workspace, [path])
    assert len(outputs(workspace)) == 150_001


def test_two_imports_of_one_file_at_once_store_it_once(workspace, tmp_path):
    path = table(tmp_path / "new.csv", 1)
    assert [each.wait() for each in [start_import(workspace, path) for _ in range(2)]] == [0, 0]
    assert (outputs(workspace), len(list_imports(workspace))) == ([7, 1], 2)
