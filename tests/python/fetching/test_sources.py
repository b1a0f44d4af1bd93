import gzip
import io
import json
import shutil
from datetime import date

import polars as pl
import pytest

from inferdex.storage.imports import list_imports
from inferdex.workspace import Workspace
from support.paths import outside

AA = "/api/v2/language/models/free"


def recorded(name):
    return gzip.decompress(outside(f"prices/{name}.gz").read_bytes())


def test_litellm_gives_today_and_only_the_months_that_are_missing(services, fetch):
    def commits(request):
        commit = {"sha": "ab" * 20, "commit": {"committer": {"date": "2024-04-29T10:00:00Z"}}}
        return [commit] if request.query["since"].startswith("2024-04") else []

    services.replies[services.litellm] = services.price_map(1)
    services.replies[services.litellm.replace("main", "ab" * 20)] = services.price_map(2)
    services.replies["/repos/BerriAI/litellm/commits"] = commits
    assert fetch("litellm").returncode == 0
    rows = services.stored().select(pl.col("captured_at").dt.date(), "input_usd_per_mtok")
    assert sorted(rows.rows()) == [(date(2024, 4, 29), 2), (date(2026, 12, 31), 1)]
    asked = [request.query["since"][:7] for request in services.requests if request.query]
    assert asked == ["2024-04", "2024-08", "2024-09"]
    [file] = list_imports(Workspace(services.workspace))[0].files
    assert file.options["url"].endswith(services.litellm)
    assert len(file.sha256) == 64
    assert str(services.workspace) not in file.name


def test_recorded_replies_are_stored_though_another_source_fails(services, fetch, tmp_path):
    hub = shutil.make_archive(
        tmp_path / "hub", "zip", outside("scores/epoch_hub/benchmark_data_2026-04")
    )
    livebench = {path.name: path for path in outside("scores/livebench").iterdir()}
    services.replies |= {f"/{name}": path.read_bytes() for name, path in livebench.items()}
    services.replies |= {
        "/api/v1/models": recorded("openrouter/2026-08-03_models.json"),
        "/data/benchmark_data.zip": (tmp_path / hub).read_bytes(),
        "/repos/LiveBench/livebench.github.io/contents/public": (
            lambda _: [{"name": name} for name in livebench]
        ),
    }
    result = fetch()
    assert "could not finish litellm, models_dev, arena" in result.stderr
    assert set(services.stored()["source"]) == {"openrouter"}
    assert set(services.stored("scores")["source"]) == {"epoch", "livebench"}


def test_models_dev_and_arena_are_read(services, fetch):
    model = {"id": "acme-1", "cost": {"input": 1, "output": 4}, "modalities": {"output": ["text"]}}
    services.replies["/api.json"] = {"acme": {"id": "acme", "models": {"acme-1": model}}}
    board = {"model_name": "acme-1", "rating": 1400.0, "rating_lower": 1390.0, "vote_count": 9}
    board |= {
        "rating_upper": 1410.0,
        "category": "overall",
        "leaderboard_publish_date": "2026-12-01",
    }
    pl.DataFrame([board]).write_parquet(content := io.BytesIO())
    dataset = "/datasets/lmarena-ai/leaderboard-dataset/resolve/main"
    path = f"{dataset}/text_style_control/latest-00000-of-00001.parquet"
    services.replies[path] = content.getvalue()
    services.configure('arena_boards = ["text_style_control"]')
    assert fetch("models_dev", "arena").returncode == 0
    assert services.stored()["output_usd_per_mtok"].to_list() == [4]
    assert services.stored("scores")["benchmark", "score"].rows() == [("arena/text/overall", 1400)]


@pytest.mark.parametrize("last_status", [200, 401])
def test_artificial_analysis_is_paged_and_its_key_is_kept_nowhere(
    services, fetch, monkeypatch, last_status
):
    monkeypatch.setenv("ARTIFICIAL_ANALYSIS_API_KEY", key := "secret-of-the-test")
    first = json.loads(recorded("artificial_analysis/api_free_page1_2026-06-27.json"))
    extra = first["data"][0] | {"name": "Acme 1", "slug": "acme-1"}
    last = {"data": [extra], "pagination": {"has_more": False}, "echo": key}
    services.replies[AA] = [first, (last_status, {}, last)]
    result = fetch("artificial_analysis")
    assert [request.headers["x-api-key"] for request in services.requests] == [key, key]
    if last_status == 200:
        assert {"Acme 1", first["data"][0]["name"]} <= set(services.stored()["model"])
    else:
        assert services.stored().is_empty()
    written = [path.read_bytes() for path in services.workspace.rglob("*") if path.is_file()]
    assert not any(key.encode() in content for content in [*written, result.stderr.encode()])


def test_a_key_does_not_follow_a_redirect(services, fetch, monkeypatch):
    monkeypatch.setenv("ARTIFICIAL_ANALYSIS_API_KEY", "secret-of-the-test")
    services.replies[AA] = (302, {"Location": "/elsewhere"}, b"")
    assert "HTTP 302" in fetch("artificial_analysis").stderr
    assert len(services.requests) == 1


def test_the_archive_gives_each_month_its_prices_or_a_reason(services, fetch, replay):
    address = "https://example.test/models"
    state = {"slug": "acme-1", "name": "Acme 1", "price_1m_input_tokens": 1}
    state |= {"price_1m_output_tokens": 4, "model_creator": {"name": "Acme"}}
    page = f'<html><script id="__NEXT_DATA__" type="application/json">{json.dumps(state)}</script>'
    times = ["20260710000000", "20260910000000", "20261010000000", "20261110000000"]
    rows = [["timestamp", "original"], *([time, address] for time in times)]
    services.replies["/cdx/search/cdx"] = lambda request: (
        [rows[0], *rows[3:]]
        if request.query.get("resumeKey") == "a)b c"
        else [*rows[:3], [], ["a%29b+c"]]
    )
    replies = [page.encode(), b"<html>Loading</html>", (503, {}, b""), page.encode()]
    paths = [f"/web/{time}id_/{address}" for time in times]
    services.replies |= dict(zip(paths, replies, strict=True))
    assert "months not reached: 1" in fetch("archived_artificial_analysis").stderr
    replay.use_workspace(services.workspace, embedded=False, kinds=["prices"])
    assert replay.table("price_gaps").sort("month")["reason"].to_list() == [
        "no capture",
        "capture with no price",
        "not reached",
    ]

    services.replies[paths[2]] = page.encode()
    services.requests.clear()
    assert fetch("archived_artificial_analysis").returncode == 0
    assert [request.path for request in services.requests if "/web/" in request.path] == [paths[2]]
