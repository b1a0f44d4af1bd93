import polars as pl
import pytest

from inferdex.importing import import_paths
from support.paths import outside
from support.simulated_scores import FAULTS, largest_gap

HEADER = "composite,version,source,benchmark,weight\n"


def scores(source, version, model, **by_benchmark):
    shared = {"source": source, "version": version, "model": model, "scope": "public"}
    return [shared | {"benchmark": name, "score": score} for name, score in by_benchmark.items()]


@pytest.fixture
def composites(replay):
    """The composites of some scores, with no name matched."""

    def of(rows):
        replay.replace("stg_scores", rows).replace("rated_names", []).replace("score_cells", [])
        return replay.table("composite_scores").sort("scale", "name")

    return of


def test_livebench_gives_every_published_average(replay, tmp_path):
    import_paths(tmp_path, [outside("scores/livebench")])
    replay.use_workspace(tmp_path, kinds=["scores"]).replace("rated_names", [])
    ours = replay.replace("score_cells", []).table("composite_scores")
    hub = pl.read_csv(outside("scores/epoch_hub/benchmark_data_2026-04/live_bench_external.csv"))
    both = ours.filter(scale="livebench_2024-11-25").join(hub, left_on="name", right_on="id")
    assert both.height == 63
    assert largest_gap(both["value"], both["Global average"]) < 0.01
    assert set(ours.filter(composite="livebench")["version"]) == {"2024-11-25", "2026-06-25"}


def test_artificial_analysis_is_rebuilt_but_for_the_omniscience_stand_in(built):
    theirs = built("board_ratings").filter(board="artificial_analysis_published_v4.1")
    ours = built("composite_scores").filter(scale="artificial_analysis_v4.1")
    both = ours.drop_nulls("value").join(theirs, on="name")
    assert both.height == 102
    assert (both["value"] - both["rating"]).mean() == pytest.approx(1.13, abs=0.01)
    assert both.select(pl.corr("value", "rating", method="spearman")).item() > 0.999
    assert ours.filter(pl.col("value").is_null())["missing_components"].null_count() == 0


def test_v4_3_2_has_the_papers_weights_and_takes_no_other_versions_score(built, composites):
    weights = built("composite_weights").filter(version="v4.3.2")
    assert weights["weight"].sum() == 100
    whole = dict.fromkeys(weights["benchmark"], 0.5) | {"aa_briefcase": 0.9}
    but_hle = {name: score for name, score in whole.items() if name != "hle"}
    rows = [
        *scores("artificial_analysis", "v4.3.2", "a", **whole),
        *scores("artificial_analysis", "v4.3.2", "b", **but_hle),
        *scores("artificial_analysis", "v4.1", "b", hle=0.5),
    ]
    found = composites(rows).filter(version="v4.3.2")["value", "share_of_weight", "reason"].rows()
    assert found == [(pytest.approx(56), 1, None), (None, 0.9, "it lacks hle")]


def test_a_category_mean_skips_a_missing_task_but_needs_every_category(composites):
    rows = [
        *scores("livebench", "1", "a", math_1=0.2, math_2=0.4, code_1=0.9),
        *scores("livebench", "1", "b", math_1=0.2, code_1=0.9),
        *scores("livebench", "1", "c", math_1=0.2, math_2=0.4),
    ]
    found = composites([row | {"category": row["benchmark"][:4]} for row in rows])
    assert found["value"].to_list() == pytest.approx([60, 55, None])
    assert found["missing_components"].to_list() == [None, "math_2", "code_1"]


def test_a_workspace_adds_a_composite_of_epochs_benchmarks(replay, tmp_path):
    definition = "mine,1,,GPQA Diamond,3\nmine,1,,MATH level 5,1\n"
    (tmp_path / "composite_weights.csv").write_text(HEADER + definition)
    model = "gpt-4o-2024-05-13"
    cells = replay.use_workspace(tmp_path, kinds=[]).table("score_cells").filter(model_id=model)
    gpqa, math = (
        cells.filter(benchmark=b)["score"].mean() for b in ("gpqa_diamond", "math_level_5")
    )
    value = replay.table("capability").filter(scale="mine_1", model_id=model)["value"].item()
    assert value == pytest.approx(75 * gpqa + 25 * math)


def test_a_badly_defined_composite_fails_its_test(replay, tmp_path):
    (tmp_path / "composite_weights.csv").write_text(
        f"{HEADER}x,,,a,-1\nx,,,b,1\nx,,,B,2\nx,,,c,1\n"
    )
    faults = replay.use_workspace(tmp_path, kinds=[]).failures("assert_composites_are_well_defined")
    assert sorted(faults["benchmark"]) == ["B", "a", "b"]


def test_ratings_of_two_versions_are_never_ranked_together(replay):
    shared = {"benchmark": "index", "source": "table", "scope": "own"}
    replay.replace("stg_scores", [row | shared for row in FAULTS["score-vintages"]["records"]])
    boards = replay.replace("rated_names", []).table("board_ratings").filter(origin="published")
    assert boards.sort("name")["board", "rank"].rows() == [("index_1", 1), ("index_2", 1)]
