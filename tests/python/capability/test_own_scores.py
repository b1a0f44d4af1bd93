"""Own scores made from the public parameters land where they were made, and move nothing."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from inferdex.importing import import_paths

THETA, SLOPE, DIFFICULTY = 1.0, 1.5, 0.5
PUBLIC = ["gpqa_diamond", "math_level_5", "otis_mock_aime_2024_2025", "weirdml_external"]


def chance(slope, theta, difficulty):
    return 1 / (1 + np.exp(-slope * (theta - difficulty)))


@pytest.fixture(scope="module")
def rebuilt(built, new_replay, tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    known = built("benchmark_parameters").filter(pl.col("benchmark").is_in(PUBLIC), scale="theta")
    thetas = built("capability").filter(pl.col("n_benchmarks") > 15, scale="theta")
    rows = [
        *(
            ("ours-1", b, chance(s, THETA, d))
            for b, s, d in known["benchmark", "slope", "difficulty"].rows()
        ),
        *(
            (m, "private", chance(SLOPE, t, DIFFICULTY))
            for m, t in thetas["model_id", "value"].rows()
        ),
        ("gpt-4o-2024-05-13", "gpqa_diamond", 0.99),
        ("ours-alone", "nobody else's", 0.5),
        ("ours-perfect", "gpqa_diamond", 1.0),
    ]
    pl.DataFrame(rows, ["model", "benchmark", "score"], orient="row").write_csv(folder / "own.csv")
    grades = {"model": "ours-graded", "workload": "GPQA Diamond", "task": range(200)}
    pl.DataFrame(grades).with_columns(score=pl.col("task") < 146).write_csv(folder / "graded.csv")
    import_paths(folder, [folder / "own.csv", folder / "graded.csv"])
    replay = new_replay()
    replay.replace("eci_fit", built("eci_fit"))  # Its input is compared below.
    return replay.use_workspace(folder, kinds=["scores", "requests"]).table


def test_no_public_figure_moves(built, rebuilt):
    for name in (
        "capability",
        "benchmark_parameters",
        "eci_cells",
        "benchmark_dif",
        "scale_agreement",
    ):
        before, after = built(name), rebuilt(name)
        after = after.filter(is_own=False) if "is_own" in after.columns else after
        key = before.columns[:2]
        assert_frame_equal(after.sort(key), before.sort(key), check_exact=True)


def test_a_private_model_lands_at_its_truth(rebuilt):
    rows = rebuilt("capability").filter("is_own")
    theta = dict(rows.filter(scale="theta")["model_id", "value"].rows())
    assert theta["ours-1"] == pytest.approx(THETA, abs=0.01)
    assert theta["ours-graded"] == pytest.approx(THETA, abs=0.02)
    assert 140 < rows.filter(scale="eci", model_id="ours-1")["value"].item() < 150


def test_a_private_benchmark_lands_at_its_truth(rebuilt):
    rows = rebuilt("benchmark_parameters").filter("is_own", benchmark="private")
    found = rows.filter(scale="theta")["slope", "difficulty"].row(0)
    assert found == pytest.approx((SLOPE, DIFFICULTY), abs=0.01)
    assert 130 < rows.filter(scale="eci")["difficulty"].item() < 150


def test_what_cannot_be_placed_says_why(rebuilt):
    rows = rebuilt("capability").filter("is_own", scale="theta").drop_nulls("reason")
    assert dict(rows["model_id", "reason"].rows()) == {
        "ours-alone": "no benchmark links it to the scale",
        "ours-perfect": "its scores are all at the floor or all at the ceiling",
    }
