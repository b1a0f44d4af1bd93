"""Which runs count, from when, and where the user's own stand."""

from datetime import date

import polars as pl
import pytest

from inferdex.answers.cheapest_run import print_cheapest_runs
from inferdex.errors import InferdexError
from inferdex.output import OutputFormat
from support.frontiers import run, with_runs


def test_unusable_runs_are_listed_with_their_reasons(replay):
    runs = [
        run("free", 0, 0.5, 0.0),
        run("undated", None, 0.5, 1.0),
        run("disowned", 0, 0.5, 1.0, excluded_reason="only part was run"),
        run("mistyped", 99_999, 0.5, 1.0),
        run("fine", 0, 0.5, 1.0),
    ]
    assert dict(
        with_runs(replay, runs).table("frontier_runs")["model", "excluded_reason"].rows()
    ) == {
        "free": "the cost is zero or unknown",
        "undated": "no release date is given, and the crosswalk has none",
        "disowned": "only part was run",
        "mistyped": "the release date is not plausible",
        "fine": None,
    }
    assert replay.table("frontier_corners")["model"].to_list() == ["fine"]


def test_guess_floor_is_the_runs_own_or_else_the_seeds(replay):
    runs = [
        run("a", 0, 0.625, 1.0, benchmark="GPQA Diamond"),
        run("b", 0, 0.1, 1.0, benchmark="gpqa"),
        run("c", 0, 0.625, 1.0, benchmark="gpqa", guess_floor=0.0),
    ]
    rows = with_runs(replay, runs).table("frontier_runs").sort("model")
    assert rows["accuracy"].to_list() == [0.5, 0.0, 0.625]
    assert set(rows["benchmark"]) == {"gpqa_diamond"}


def test_a_missing_release_date_comes_from_the_crosswalk_and_never_a_prefix(replay):
    names = ["gpt-4o-2024-11-20", "gpt-4o-2024"]
    replay.replace("budget_curves", []).replace("listed_runs", [])
    replay.replace("stored.runs", [run(name, None, 0.5, 1.0, source="table") for name in names])
    dates = dict(replay.table("frontier_runs")["model", "available_from"].rows())
    assert dates == {"gpt-4o-2024-11-20": date(2024, 11, 20), "gpt-4o-2024": None}


def test_a_list_price_counts_from_when_it_was_seen(replay):
    o3 = pl.col("model").str.starts_with("o3-2025")
    runs = replay.table("frontier_runs").filter(o3, dataset="litellm", benchmark="gpqa_diamond")
    days = dict(runs.group_by("cost_usd").agg(pl.min("available_from")).rows())
    # OpenAI cut o3 from $10 and $40 to $2 and $8 in June 2025.
    assert (days[17.5].isoformat()[:7], days[3.5].isoformat()[:7]) == ("2025-04", "2025-06")


def test_rates_end_soon_after_a_benchmark_stops_scoring_new_models(replay):
    ends = dict(
        replay.table("frontiers").filter(dataset="litellm")["benchmark", "last_date"].rows()
    )
    assert (ends["gpqa_diamond"] - ends["mmlu_external"]).days > 365


MARKET = [run("old", 0, 0.8, 4.0), run("mid", 100, 0.8, 1.5), run("new", 283, 0.9, 0.5)]


def test_own_runs_are_placed_on_each_frontier_of_their_benchmark(replay):
    own = [
        run("ours", None, 0.7, 2.0, dataset="lab"),
        run("ours", None, 0.2, 0.1, dataset="lab", budget_tokens=64),
        run("best", 5, 0.95, 9.0, dataset="lab"),
    ]
    placed = with_runs(replay, MARKET + own).table("frontier_standings")
    placed = placed.filter(dataset="lab", frontier_dataset="mine").sort("model")
    assert placed["model", "cheapest_model", "times_cheapest"].rows() == [
        ("best", None, None),
        ("ours", "new", 4.0),
    ]
    assert placed["months_behind"].to_list() == pytest.approx([0, 183 / 365.25 * 12])


@pytest.fixture
def choose(replay, capsys):
    with_runs(replay, MARKET).refresh("frontiers", "frontier_runs", "benchmark_names")

    def ask(benchmark, bar, on=None, output_format=OutputFormat.TABLE):
        print_cheapest_runs(replay.db, benchmark, bar, on, output_format)
        return capsys.readouterr()

    return ask


def test_choose_names_the_cheapest_run_of_the_day(choose):
    assert "1. new: 90% for $0.500 a task" in choose("quiz", 0.8).out
    earlier = choose("Quiz", 0.8, date(2024, 6, 1)).out
    assert "1. mid" in earlier
    assert "new:" not in earlier


def test_choose_says_what_came_nearest(choose):
    printed = choose("quiz", 0.95, output_format=OutputFormat.JSON)
    assert printed.out.split() == ["[", "]"]
    assert "The best is new, at 90%." in printed.err


@pytest.mark.parametrize(
    ("benchmark", "bar", "message"),
    [("quizz", 0.5, "Did you mean quiz"), ("quiz", 80, "from 0 to 1"), ("theta", 0.5, "Theta is")],
)
def test_choose_refuses_a_question_that_has_no_meaning(choose, benchmark, bar, message):
    with pytest.raises(InferdexError, match=message):
        choose(benchmark, bar)
