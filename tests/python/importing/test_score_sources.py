"""Epoch's hub, LiveBench, Artificial Analysis and Arena, and how copies of them supersede."""

import json
import shutil
from datetime import date, datetime

import polars as pl
import pytest

from inferdex.importing import ImportOptions, import_paths
from support.paths import outside
from support.score_files import ARENA_BATTLE, ARENA_ROW, LIVEBENCH, SAMPLES, hub_file, livebench

HUB = "scores/epoch_hub/benchmark_data_2026-04"


def stored(folder, kind="scores"):
    return pl.read_parquet(folder / f"imports/*/{kind}*.parquet")


def staged(replay, folder, kind="scores"):
    return replay.use_workspace(folder, kinds=[kind]).table(f"stg_{kind}")


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    import_paths(folder, [outside(HUB)])
    return folder


def test_the_hub_as_a_zip_gives_the_rows_of_the_folder(hub, tmp_path):
    import_paths(tmp_path, [shutil.make_archive(tmp_path / "hub", "zip", outside(HUB))])
    columns = ["model", "benchmark", "score", "release_date", "captured_at", "source", "scope"]
    assert stored(tmp_path)[columns].equals(stored(hub)[columns])
    assert set(stored(hub)[columns[-3:]].rows()) == {(datetime(2026, 4, 24), "epoch", "public")}


def test_the_hubs_scores_are_those_of_the_embedded_copy(hub, replay):
    key = ["benchmark", "model"]
    both = stored(hub).join(replay.table("stg_scores").filter(source="epoch"), on=key)
    gaps = both.group_by(key).agg(gap=(pl.col("score") - pl.col("score_right")).abs().min())
    medians = gaps.group_by("benchmark").agg(pl.median("gap"))
    assert medians.height > 40
    # Epoch has scored these two anew since April.
    assert set(medians.filter(pl.col("gap") > 1e-6)["benchmark"]) <= {
        "apex_agents_external",
        "posttrainbench_external",
    }


def test_an_older_hub_adds_benchmarks_and_replaces_none(hub, replay):
    rows = staged(replay, hub).filter(source="epoch")
    assert rows["is_embedded"].sum() == 4605
    assert set(rows.filter(is_embedded=False)["benchmark"]) == {
        "fictionlivebench_external",
        "geobench_external",
        "lech_mazur_writing_external",
        "swe_bench_bash",
    }


def test_a_newer_copy_replaces_its_benchmark_only_and_keeps_what_it_lacks(replay, tmp_path):
    before = replay.table("stg_scores").filter(source="epoch")
    for day, score in [(2, 0.6), (1, 0.5)]:
        path = tmp_path / str(day) / "mmlu_external.csv"
        path.parent.mkdir()
        path.write_text(hub_file({"gpt-4-0613": score, f"only-in-{day}": score}))
        import_paths(tmp_path, [path], ImportOptions(date=datetime(2026, 9, day)))
    after = staged(replay, tmp_path).filter(source="epoch")
    is_mmlu = pl.col("benchmark") == "mmlu_external"
    assert after.filter(~is_mmlu).height == before.filter(~is_mmlu).height
    mmlu = after.filter(is_mmlu).sort("model")
    assert mmlu["model", "score"].rows() == [("gpt-4-0613", 0.6), ("only-in-2", 0.6)]
    assert set(mmlu["benchmark_release_date"]) == {date(2020, 9, 7)}


def test_copies_of_one_date_and_own_files_replace_only_the_same_model(replay):
    def row(scope, file, model):
        origin = {"import_id": file, "file_name": file, "imported_at": datetime(2026, 9, int(file))}
        captured = {"captured_at": datetime(2026, 8, 1) if scope == "public" else None}
        return {"source": "s", "scope": scope, "benchmark": "x", "model": model} | origin | captured

    copies = [("1", "a"), ("1", "b"), ("2", "b"), ("2", "b"), ("2", "c")]
    replay.replace("stored.scores", [row(s, *copy) for s in ("own", "public") for copy in copies])
    for _, rows in replay.table("stg_scores").group_by("scope"):
        assert sorted(rows["import_id", "model"].rows()) == [copies[0], *copies[2:]]


def test_the_hubs_metadata_names_the_score_column(tmp_path):
    (tmp_path / "quiz.csv").write_text(hub_file({"a": 55}))
    (tmp_path / "benchmark_metadata.csv").write_text(
        "benchmark,source_file,score_column,scale,random_baseline\nQuiz,quiz.csv,Score,0.01,0\n"
    )
    import_paths(tmp_path, sorted(tmp_path.glob("*.csv")))
    assert stored(tmp_path)["benchmark", "score"].rows() == [("quiz", 0.55)]


def test_a_hub_score_out_of_range_is_refused(importer):
    assert "line 4: Score '1.5'" in importer.refusal(hub_file({"a": 0.1, "b": 0.2, "c": 1.5}))


def test_livebench_takes_its_release_and_categories(importer):
    rows = importer.rows(lambda path: livebench(path, LIVEBENCH), "table_2025_04_02.csv")
    assert rows["benchmark", "category", "score", "version"].rows() == [
        ("AMPS_Hard", "Math", 0.5, "2025-04-02"),
        ("typos", "Language", 0.25, "2025-04-02"),
    ]
    assert "needs categories_2025_04_02.json" in importer.refusal(LIVEBENCH, "table_2025_04_02.csv")


@pytest.mark.parametrize("name", ["webdev/latest-00000-of-00001.parquet", "arena_webdev.parquet"])
def test_arenas_dataset_is_named_by_its_path_and_its_newest_day_counts(replay, tmp_path, name):
    days = [ARENA_ROW, ARENA_ROW | {"rating": 1240.0, "leaderboard_publish_date": "2026-11-01"}]
    pl.DataFrame(days).write_parquet(tmp_path / name, mkdir=True)
    import_paths(tmp_path, [tmp_path / name])
    rows = staged(replay, tmp_path).filter(benchmark="arena/webdev/overall")
    assert rows["model", "score", "low", "high", "n_samples"].rows() == [
        ("a", 1250, 1240, 1260, 100)
    ]


@pytest.mark.parametrize("write", ["write_parquet", "write_ndjson", "write_json"])
def test_arenas_battles_give_style_counts_and_no_text(importer, write):
    battles = pl.DataFrame([ARENA_BATTLE, ARENA_BATTLE | {"anony": False}])
    rows = importer.rows(getattr(battles, write), "battles")
    assert rows["winner", "timestamp"].rows() == [("both_bad", datetime(2026, 3, 10, 12))]
    styles = {style["name"]: (style["a"], style["b"]) for style in rows["style"][0]}
    assert styles == {"length": (300, 100), "headers": (3, 0), "lists": (1, 2), "bold": (0, 4)}
    assert "SECRET" not in str(rows.rows())
    assert importer.report.skipped_records == {"a vote that was not blind": 1}


def test_overlapping_exports_count_a_timed_vote_once(replay, tmp_path):
    def export(name, *times):
        lines = "".join(f"b,x,y,tie,{time}\n" for time in times)
        (tmp_path / name).write_text(f"board,model_a,model_b,winner,timestamp\n{lines}")
        import_paths(tmp_path, [tmp_path / name])

    export("1.csv", "2026-01-01", "2026-01-02", "2026-01-02", "")
    export("2.csv", "2026-01-02", "2026-01-02", "2026-01-03", "")
    assert staged(replay, tmp_path, "battles").filter(board="b")["votes"].sum() == 4 + 2


def test_pair_counts_become_one_row_per_outcome(importer):
    rows = importer.rows(SAMPLES["votes_20240814.json"], "votes_20240814.json")
    assert rows["winner", "votes"].rows() == [("model_a", 5), ("model_b", 3), ("both_bad", 1)]
    bad = json.dumps({"models": ["a", "b"], "X": [[0, 1]], "Y": [[5, -3, 0, 1]]})
    assert "pair 1 has no name or a bad count" in importer.refusal(bad, "votes.json")


def test_an_estimated_index_is_not_stored_as_a_published_one(importer):
    rows = importer.rows(SAMPLES["artificial_analysis.csv"])
    assert rows.filter(benchmark="artificial_analysis_published")["model"].to_list() == ["measured"]
    assert rows.filter(benchmark="hle").height == 2
