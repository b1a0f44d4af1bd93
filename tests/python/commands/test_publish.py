import json
import random
import shutil
import time

import duckdb
import polars as pl
import pytest

from inferdex.errors import InferdexError
from inferdex.releasing.contents import CONTENTS
from inferdex.storage.releases import COMPARED, create_released_tables, list_releases
from inferdex.workspace import Workspace
from support.paths import CASES
from support.processes import run, start


@pytest.fixture
def workspace(built_workspace, tmp_path):
    shutil.copyfile(built_workspace / "inferdex.duckdb", tmp_path / "inferdex.duckdb")
    return tmp_path


def read_back(workspace):
    create_released_tables(connection := duckdb.connect(), Workspace(workspace))
    return connection


def test_a_release_is_whole_private_and_final(workspace):
    with duckdb.connect(workspace / "inferdex.duckdb") as connection:
        connection.execute("""
            insert into capability (scale, model_id, value, is_own, name)
            values ('theta', 'our-secret', 1, true, 'our-secret');
            insert into input_files (kind, file_name, is_embedded)
            values ('requests', 'our-secret', false);
            update price_panel set name = '=1+1' where rowid = 0
        """)
    run(workspace, "publish", "first")
    folder = workspace / "releases" / "first"
    files = json.loads((folder / "release.json").read_text())["files"]
    assert {f"{table}.{form}" for table in CONTENTS for form in ("csv", "parquet")} <= files.keys()
    assert not any("our-secret" in path.read_text() for path in folder.glob("*.csv"))
    assert ",'=1+1," in (folder / "price_panel.csv").read_text()
    assert "seed" in pl.read_parquet(folder / "build_settings.parquet")["name"]
    assert "never changes" in run(workspace, "publish", "FIRST", succeeds=False)

    (folder / "headline.parquet").chmod(0o644)
    (folder / "headline.parquet").write_bytes(b"changed")
    with pytest.raises(InferdexError, match=r"headline\.parquet is missing or has changed"):
        read_back(workspace)


@pytest.mark.parametrize("name", ["../up", ".hidden", "a b", ""])
def test_a_name_must_be_a_plain_folder_name(tmp_path, run_cli, name):
    assert "cannot name a release" in run_cli("-C", tmp_path, "publish", name).stderr


def test_a_killed_publish_leaves_a_whole_release_or_none(workspace):
    staged, delays = workspace / ".inferdex" / "release", random.Random(0)
    for attempt in range(3):
        shutil.rmtree(staged, ignore_errors=True)
        with start(workspace, "publish", f"r{attempt}") as process:
            while process.poll() is None and not staged.exists():
                time.sleep(0.002)
            time.sleep(delays.uniform(0, 1))
            process.kill()
    run(workspace, "publish", "last")
    releases = list_releases(Workspace(workspace))
    assert all(release.verified(name) for release in releases for name in release.files)
    assert read_back(workspace).sql("from released.releases").shape[0] == len(releases)


def test_a_revised_level_fails_the_build(replay):
    level = {"estimator": "rolling", "month": "2026-01-01", "first_release": "r", "level": 100.0}
    replay.replace("released.unrevised_index", [level | {"release": "r"}])
    replay.replace("unrevised_index", [level | {"level": 99.0}])
    assert replay.failures("assert_released_levels_are_never_revised").height == 1


def test_a_version_1_release_still_opens():
    released = read_back(CASES / "release_v1")
    assert released.sql("select release from released.releases").fetchall() == [("first",)]
    assert all(released.sql(f"from released.{table}").shape[0] == 2 for table in COMPARED)


def test_a_new_file_of_graded_requests_is_a_cause_and_an_ungraded_one_is_not(replay):
    files = [
        {"kind": "requests", "source": "table", "file_sha256": name, "is_graded": name == "graded"}
        for name in ("graded", "ungraded")
    ]
    replay.replace("released.releases", [{"release": "r"}]).replace("input_files", files)
    causes = replay.table("revision_causes").filter(cause="new file")
    assert causes["subject"].to_list() == ["requests, sha256 graded"]
