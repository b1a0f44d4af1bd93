"""Small invented files in the formats of published scores and votes."""

import json

from inferdex.readers.scores.artificial_analysis import COLUMNS

LIVEBENCH = "model,AMPS_Hard,tablejoin,typos\na,50,,25\n"
ARENA_ROW = {
    "model_name": "a",
    "rating": 1250.0,
    "rating_lower": 1240.0,
    "rating_upper": 1260.0,
    "vote_count": 100.0,
    "category": "overall",
    "leaderboard_publish_date": "2026-11-19",
}
ARENA_BATTLE = {
    "model_a": "a",
    "model_b": "b",
    "winner": "tie (bothbad)",
    "anony": True,
    "tstamp": 1773144000.0,
    "conversation_a": [{"role": "user", "content": "SECRET"}],
    "conv_metadata": {
        "sum_assistant_a_tokens": 300,
        "sum_assistant_b_tokens": 100,
        "header_count_a": {"h1": 1, "h2": 2},
        "header_count_b": {"h1": 0, "h2": 0},
        "list_count_a": {"ordered": 1, "unordered": 0},
        "list_count_b": {"ordered": 1, "unordered": 1},
        "bold_count_a": {"**": 0, "__": 0},
        "bold_count_b": {"**": 4, "__": 0},
    },
}


def hub_file(scores):
    rows = "".join(f"{model},{score},2025-01-01,Acme,\n" for model, score in scores.items())
    return f"Model version,Score,Release date,Organization,Training compute (FLOP)\n{rows}"


def livebench(path, table):
    """Write a table, and its categories beside it."""
    categories = {"Math": ["AMPS_Hard"], "Data": ["tablejoin"], "Language": ["typos"]}
    path.with_name("categories_2025_04_02.json").write_text(json.dumps(categories))
    path.write_bytes(table.encode() if isinstance(table, str) else table)


_AA_SCORES = ",0.5" * len(COLUMNS)
SAMPLES = {
    "quiz.csv": hub_file({"a": 0.5, "b": 0.25}),
    "table_2025_04_02.csv": LIVEBENCH,
    "artificial_analysis.csv": "slug,releaseDate,modelCreatorName,intelligenceIndexIsEstimated,"
    f"{','.join(COLUMNS)}\n"
    f"measured,2026-01-01,Acme,False{_AA_SCORES}\nguessed,2026-01-01,Acme,True{_AA_SCORES}\n",
    "arena_text.jsonl": json.dumps(ARENA_ROW) + "\n",
    "boards.json": json.dumps(
        {
            "fetched_at": "2026-10-05T06:19:52",
            "source": "https://arena.ai/leaderboard",
            "pages": {"text/overall": [["a", 1250.5, 1240, 1260.5, 100, 4, 20]]},
        }
    ),
    "votes_20240814.json": json.dumps({"models": ["a", "b"], "X": [[0, 1]], "Y": [[5, 3, 0, 1]]}),
    "battles.jsonl": json.dumps(ARENA_BATTLE) + "\n",
}
