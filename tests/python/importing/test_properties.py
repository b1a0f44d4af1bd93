"""Seeded round trips through the readers, and seeded damage to their files."""

import json
import random
import re
from contextlib import suppress
from datetime import datetime
from functools import partial

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inferdex.errors import InferdexError
from support.score_files import ARENA_BATTLE, ARENA_ROW, SAMPLES, hub_file, livebench

NAMES = st.text("aZé漢 ,;\"'{}=\n\t|", max_size=8).map(lambda inner: f"m{inner}1")
COUNTS = st.integers(0, 10**12)
SHARES = st.integers(0, 10_000).map(lambda n: n / 10_000)
REQUESTS = st.fixed_dictionaries(
    {
        "model": NAMES,
        "timestamp": st.none() | st.datetimes(datetime(2020, 1, 1), datetime(2040, 1, 1)),
        "fresh_input_tokens": st.none() | COUNTS,
        "output_tokens": COUNTS,
        "billed_usd": st.none() | st.floats(0, 1e6),
        "score": st.none() | SHARES,
    }
)
WRITERS = {
    "csv": pl.DataFrame.write_csv,
    "European csv": partial(pl.DataFrame.write_csv, separator=";", decimal_comma=True),
    "parquet": pl.DataFrame.write_parquet,
    "jsonl": pl.DataFrame.write_ndjson,
}
TABLES = {
    "requests.csv": "model,timestamp,input_tokens,output_tokens,score\na,2026-03-14,10,5,0.5\n",
    "requests.jsonl": '{"model": "a", "timestamp": 1773144000, "output_tokens": 5}\n' * 2,
    "prices.csv": "model;valid_from;input;output;unit\na;14.03.2026;0,5;2;per_1m_tokens\n",
    "scores.csv": 'model,benchmark,score,release_date\n"a",x,55%,2026-01-01\n',
    "battles.csv": "model_a,model_b,winner,votes,words_a,words_b\na,b,tie,2,10,20\n",
    "runs.csv": "benchmark,model,accuracy,cost_usd,guess_floor\nx,a,0.5,0.01,0.25\n",
}
HARMS = [
    "",
    "null",
    "-1",
    "1e999",
    "NaN",
    "[]",
    "{}",
    "[[1]]",
    '""',
    '"x"',
    "true",
    "9" * 30,
    "\0",
    '"',
    "\n",
]


@pytest.mark.parametrize("form", WRITERS)
@given(rows=st.lists(REQUESTS, min_size=1, max_size=5))
def test_requests_come_back_as_written(importer, form, rows):
    frame = pl.DataFrame(rows)
    options = {"decimal_comma": True} if "European" in form else {}
    found = importer.rows(partial(WRITERS[form], frame), **options)
    assert found.select(frame.columns).to_dicts() == rows


@given(
    scores=st.dictionaries(
        st.from_regex(r"m[\w.:-]{1,8}", fullmatch=True).filter(str.isascii), SHARES, min_size=1
    )
)
def test_hub_livebench_and_arena_scores_come_back_as_written(importer, scores):
    table = "".join(f"{model},{100 * score},,\n" for model, score in scores.items())
    board = pl.DataFrame(ARENA_ROW | {"model_name": m, "rating": s} for m, s in scores.items())
    for found in (
        importer.rows(hub_file(scores)),
        importer.rows(
            partial(livebench, table=f"model,AMPS_Hard,tablejoin,typos\n{table}"),
            "table_2025_04_02.csv",
        ),
        importer.rows(board.write_parquet),
    ):
        assert dict(found["model", "score"].rows()) == pytest.approx(scores)


@given(counts=st.lists(st.integers(1, 9), min_size=4, max_size=4), a=NAMES)
def test_votes_add_up_alike_as_counts_and_as_battles(importer, counts, a):
    winners = dict(zip(["model_a", "model_b", "tie", "both_bad"], counts, strict=True))
    pairs = json.dumps({"models": [a, "b"], "X": [[0, 1]], "Y": [counts]})
    battles = [
        ARENA_BATTLE | {"model_a": a, "winner": w} for w, n in winners.items() for _ in range(n)
    ]
    for found in (importer.rows(pairs), importer.rows(json.dumps(battles))):
        totals = found.group_by("model_a", "winner").agg(pl.col("votes").fill_null(1).sum())
        assert set(totals.rows()) == {(a, *each) for each in winners.items()}


def damaged(text, rng):
    """Cut short, or with one value, key or bracket replaced."""
    if rng.random() < 0.15:
        return text[: rng.randrange(len(text))]
    tokens = re.findall(r'"[^"]*"|[\w. %-]+|(?s:.)', text)
    tokens[rng.randrange(len(tokens))] = rng.choice(HARMS)
    return "".join(tokens)


def check_damage(importer, name, rng):
    text = damaged((SAMPLES | TABLES)[name], rng)
    with suppress(InferdexError):
        rows = importer.rows(partial(livebench, table=text), name)
        assert all(column.is_finite().all() for column in rows.select(pl.col(pl.Float64))), text
        assert all((column >= 0).all() for column in rows.select(pl.col(pl.Int64))), text


@pytest.mark.parametrize("name", SAMPLES | TABLES)
def test_damage_gives_sound_rows_or_a_refusal(importer, name):
    for seed in range(25):
        check_damage(importer, name, random.Random(seed))
