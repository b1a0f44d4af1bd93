import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm

from inferdex.estimators.capability import vote_graph
from inferdex.estimators.capability.bradley_terry import CONFOUNDED, fit_bradley_terry
from inferdex.importing import import_paths
from support.paths import outside
from support.simulated_scores import FAULTS, largest_gap

BOARD = "chatbotarena_20240814"
POINTS = 400 / np.log(10)
STRENGTH = np.linspace(-1, 1, 8)
LENGTH_EFFECT = 0.6


def votes(text):
    """From words such as `a>b` and `a=b`."""
    rows = [(a, b, "tie" if sign == "=" else "model_a") for a, sign, b in text.split()]
    return pl.DataFrame(rows, ["model_a", "model_b", "winner"], orient="row")


@pytest.fixture(scope="module")
def simulated():
    """Voters like long answers, and the weaker models write longer ones."""
    rng, n = np.random.default_rng(7), 20_000
    a = rng.integers(8, size=n)
    b = (a + rng.integers(1, 8, size=n)) % 8
    length = rng.normal(size=n) + (a < 4) - (b < 4)
    length = (length - length.mean()) / length.std()
    won = rng.logistic(size=n) < STRENGTH[a] - STRENGTH[b] + LENGTH_EFFECT * length
    columns = {"model_a": a.astype(str), "model_b": b.astype(str), "length": length}
    return pl.DataFrame(columns | {"winner": np.where(won, "model_a", "model_b")})


def test_the_embedded_votes_give_the_expected_ratings_and_errors(built):
    expected = pl.read_csv(outside("expected/arena_20240814.csv")).rename({"": "name"})
    both = built("board_ratings").filter(board=BOARD).join(expected, on="name")
    assert (both.height, both["votes"].sum()) == (129, 2 * 1_670_250)
    assert largest_gap(both["rating"], both["rating_exact"]) < 0.001
    assert largest_gap(both["se"], both["se_exact"]) < 0.001


def test_they_come_near_the_board_that_arena_published(built):
    history = pl.read_csv(outside("scores/arena/published_ratings_history.csv"))
    theirs = history.row(by_predicate=pl.first() == 20240813, named=True)
    ours = dict(built("board_ratings").filter(board=BOARD)["name", "rating"].iter_rows())
    shift = 1114 - ours["mixtral-8x7b-instruct-v0.1"]
    gaps = [abs(rating + shift - theirs[name]) for name, rating in ours.items() if theirs.get(name)]
    assert len(gaps) > 120
    assert np.median(gaps) < 0.1


def test_rank_ranges_count_the_intervals_that_lie_apart(built):
    board = built("board_ratings").filter(board="arena/text/overall")
    for row in board.iter_rows(named=True):
        assert row["best_rank"] == 1 + (board["low"] > row["high"]).sum()
        assert row["worst_rank"] == board.height - (board["high"] < row["low"]).sum()
        assert row["best_rank"] <= row["rank"] <= row["worst_rank"]


def test_style_control_recovers_a_truth_that_length_hides(simulated):
    ratings, styles = fit_bradley_terry(simulated, styles=["length"])
    truth = 1000 + POINTS * pl.Series(STRENGTH)
    assert ((ratings["rating"] - truth).abs() < 3 * ratings["se"]).all()
    assert styles["coefficient"].item() == pytest.approx(LENGTH_EFFECT, abs=3 * styles["se"].item())
    assert largest_gap(fit_bradley_terry(simulated)[0]["rating"], truth) > 40
    assert fit_bradley_terry(simulated.reverse(), styles=["length"])[0].equals(ratings)


def test_it_agrees_with_statsmodels(simulated):
    a, b = (np.eye(8)[simulated[side].cast(int)] for side in ("model_a", "model_b"))
    sum_to_zero = np.vstack([np.eye(7), -np.ones(7)])
    design = np.column_stack([(a - b) @ sum_to_zero, simulated["length"]])
    won = (simulated["winner"] == "model_a").to_numpy()
    theirs = sm.Logit(won, design).fit(cov_type="HC0", disp=False)
    ratings, styles = fit_bradley_terry(simulated, styles=["length"])
    assert [*(ratings["rating"][:7] - 1000) / POINTS, styles["coefficient"][0]] == pytest.approx(
        theirs.params
    )
    assert [*ratings["se"][:7] / POINTS, styles["se"][0]] == pytest.approx(theirs.bse)


def test_imported_style_counts_give_a_second_board(replay, tmp_path):
    import_paths(tmp_path, [outside("scores/arena/llmfao_battles_style.csv")])
    replay.use_workspace(tmp_path, embedded=False, kinds=["battles"])
    effects = dict(replay.table("style_effects")["style", "coefficient"].iter_rows())
    assert effects["words"] == pytest.approx(0.10777, abs=1e-5)  # As statsmodels' GLM gives.
    boards = set(replay.table("board_ratings").filter(origin="votes")["board"])
    assert boards == {"llmfao_battles_style", "llmfao_battles_style_style_controlled"}


def test_three_wins_in_four_are_odds_of_three_to_one():
    case = FAULTS["bt-control"]
    a, b = fit_bradley_terry(pl.DataFrame(case["records"]))[0]["rating"]
    assert a - b == pytest.approx(case["expected"]["elo_gap_a_minus_b"], abs=1e-4)


def test_a_disconnected_graph_names_its_groups_and_rates_nobody():
    case = FAULTS["bt-disconnected"]
    ratings = fit_bradley_terry(pl.DataFrame(case["records"]))[0]
    groups = ratings.group_by("vote_group", maintain_order=True).agg("model")["model"]
    assert groups.to_list() == case["expected"]["components"]
    assert set(ratings["rating", "reason"].rows()) == {(None, vote_graph.DISCONNECTED)}


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("a>b b>a c>a", {"c": vote_graph.UNDEFEATED}),
        ("a>b b>a a>c", {"c": vote_graph.WINLESS}),
        ("a>b", {"a": vote_graph.UNDEFEATED, "b": vote_graph.WINLESS}),
        ("a>b b>c c>a x>y y>x", dict.fromkeys("xy", vote_graph.DISCONNECTED)),
        ("a>b b>c c>a x>y y>x x>a", dict.fromkeys("xy", vote_graph.ONE_SIDED)),
        ("a=b b=c", dict.fromkeys("abc", vote_graph.ONLY_TIES)),
        ("a>b a=b", {}),
        ("a>a", {}),
    ],
)
def test_a_model_has_a_finite_rating_or_a_reason(text, reasons):
    ratings = fit_bradley_terry(votes(text))[0]
    assert dict(ratings.drop_nulls("reason")["model", "reason"].rows()) == reasons
    assert ratings["rating"].is_null().equals(ratings["reason"].is_not_null())
    assert (ratings["se"] > 10).all()


def test_a_style_that_decides_every_vote_gives_a_reason():
    battles = votes("a>b b>a a>b b>a").with_columns(length=pl.Series([1.0, 2.0, 3.0, 4.0]))
    lost = battles.with_columns(winner=pl.lit("model_b"), length=-pl.col("length"))
    ratings, styles = fit_bradley_terry(pl.concat([battles, lost]), styles=["length"])
    assert {*ratings["reason"], *styles["reason"]} == {CONFOUNDED}


def test_an_unknown_winner_is_never_a_tie():
    with pytest.raises(ValueError, match="not 'left'"):
        fit_bradley_terry(votes("a>b").with_columns(winner=pl.lit("left")))
