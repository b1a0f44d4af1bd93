import numpy as np
import polars as pl
import pytest

from inferdex.estimators.capability.item_response import fit_item_responses
from inferdex.importing import import_paths
from support.paths import outside
from support.simulated_scores import FAULTS, predictors


def fit(cells):
    """`cells` has model_id, task and score, and perhaps theta."""
    known = {} if "theta" in cells.columns else {"theta": pl.lit(None, pl.Float64)}
    return fit_item_responses(
        cells.with_columns(
            workload=pl.lit("w"), is_example=False, configuration="model_id", **known
        )
    )


def test_it_recovers_a_simulated_truth():
    cells = predictors(300, 60, seed=11).rename({"benchmark": "task"})
    tables = fit(
        cells.with_columns(
            score=np.random.default_rng(0).logistic(size=18_000) < cells["y"].to_numpy()
        ).cast({"score": pl.Float64})
    )
    assert tables["agreement"]["spearman"].item() > 0.93
    items = tables["items"].join(cells.unique("task"), on="task")
    assert items.select(pl.corr("difficulty", "difficulty_right")).item() > 0.95
    assert items.select(pl.corr("slope", "slope_right")).item() > 0.7
    assert abs(tables["agreement"]["peak_ability"].item()) < 0.5


def test_nested_answers_give_one_order_and_mark_the_extremes():
    case = FAULTS["irt-orientation"]
    cells = pl.DataFrame(case["records"]).select(
        model_id="model", task="item", score=pl.col("correct").cast(pl.Float64)
    )
    abilities = fit(cells)["abilities"].sort("ability", descending=True)
    assert abilities["model_id"].to_list() == case["expected"]["ability_order"]
    assert (
        abilities.filter("is_extreme")["model_id"].to_list() == case["expected"]["extreme_models"]
    )


@pytest.mark.parametrize("n_models", [1, 5])
def test_one_model_or_all_zeros_give_a_reason(n_models):
    cells = predictors(n_models, 5, seed=0).select("model_id", task="benchmark", score=0.0)
    abilities = fit(cells)["abilities"]
    assert (abilities["ability"].count(), abilities["reason"].count()) == (0, n_models)


def test_epochs_graded_answers_agree_with_theta_as_an_independent_fit_does(replay, tmp_path):
    import_paths(tmp_path, [outside("scores/item_level")])
    agreement = (
        replay.use_workspace(tmp_path, kinds=["requests"])
        .replace("theta_variants", replay.db.sql("from built.work.theta_variants").pl())
        .table("item_agreement")
    )
    assert dict(agreement["workload", "spearman"].rows()) == pytest.approx(
        {
            "GPQA diamond": 0.935,
            "OTIS Mock AIME 2024-2025": 0.967,
            "SWE-Bench verified": 0.855,
            "SimpleQA Verified": 0.638,
            "Chess Puzzles": 0.434,
        },
        abs=0.005,
    )
