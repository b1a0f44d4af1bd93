import gzip
import json
from datetime import datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inferdex.errors import InputError
from inferdex.importing import import_paths
from inferdex.readers.protocol import InputFile, ReadOptions, Rows
from inferdex.readers.registry import formats
from inferdex.snapshot import PARTS, read_part
from inferdex.workspace import EMBEDDED_DIR
from support.paths import outside, shared


def imported(folder, path, kind="prices"):
    import_paths(folder, [path])
    return pl.read_parquet(folder / "imports" / "*" / f"{kind}*.parquet")


def read(format_name, path):
    items = formats()[format_name].read(InputFile(path, path.name), ReadOptions(date=datetime.min))
    return [item.frame for item in items if isinstance(item, Rows)]


@pytest.mark.parametrize("part", sorted(set(PARTS) - {"litellm"}))
def test_the_embedded_data_is_what_the_readers_make_of_its_sources(part):
    for kind, rows in read_part(part, shared("embed")).items():
        assert rows.equals(pl.read_parquet(EMBEDDED_DIR / part / f"{kind}.parquet"))


def test_litellms_map_gives_every_tier_and_size(tmp_path):
    entry = {"litellm_provider": "acme", "mode": "chat", "input_cost_per_token": 1e-6}
    entry |= {"output_cost_per_token": 4e-6, "cache_read_input_token_cost": 1e-7}
    entry |= {"input_cost_per_token_batches": 5e-7, "output_cost_per_token_batches": 2e-6}
    entry |= {"input_cost_per_token_above_200k_tokens": 2e-6}
    entry |= {"output_cost_per_token_above_200k_tokens": 6e-6}
    path = tmp_path / "map_2026-03-01.json"
    path.write_text(json.dumps({"sample_spec": entry, "acme-1": entry}))
    rows = imported(tmp_path, path).sort("input_usd_per_mtok")
    assert set(rows["model"]) == {"acme-1"}
    assert set(rows["captured_at"].dt.date().cast(pl.String)) == {"2026-03-01"}
    assert rows["input_usd_per_mtok", "output_usd_per_mtok"].rows() == [(0.5, 2), (1, 4), (2, 6)]
    assert rows["min_prompt_tokens"][2] == 200_001


def test_openrouters_list_is_read_per_million_tokens(tmp_path):
    path = outside("prices/openrouter/2024-09-21_models.json.gz")
    rows = imported(tmp_path, path).filter(model="openai/gpt-4o-2024-08-06")
    assert rows["input_usd_per_mtok", "output_usd_per_mtok"].rows() == [(2.5, 10)]


def test_genai_prices_keeps_dated_changes(tmp_path):
    rows = imported(tmp_path, outside("prices/genai_prices/data_2026-07-25.json.gz"))
    assert set(rows.filter(provider="openai", model="o3")["input_usd_per_mtok"]) == {10, 2}


def test_a_saved_page_gives_its_prices_and_token_counts(tmp_path):
    page = outside("prices/artificial_analysis/saved_page_2025-09-30.html.gz")
    prices = imported(tmp_path, page).drop_nulls("input_usd_per_mtok")
    [gpt] = prices.filter(source="artificial_analysis", model="GPT-5 (high)").to_dicts()
    assert (gpt["input_usd_per_mtok"], gpt["output_usd_per_mtok"]) == (1.25, 10)
    tokens = pl.read_parquet(tmp_path / "imports" / "*" / "scores*.parquet")
    [count] = tokens.filter(model="GPT-5 (high)", scale="output_tokens")["score"].head(1)
    assert str(int(count)).encode() in gzip.decompress(page.read_bytes())


KEYS = st.sampled_from(
    [
        "data",
        "id",
        "pricing",
        "prompt",
        "completion",
        "models",
        "cost",
        "input",
        "output",
        "prices",
        "input_mtok",
        "snapshots",
        "date",
        "name",
        "slug",
        "litellm_provider",
        "mode",
        "input_cost_per_token",
        "tiered_pricing",
        "range",
        "match",
        "equals",
        "price_1m_input_tokens",
        "constraint",
        "start_date",
        "tiers",
        "base",
    ]
)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
DOCUMENTS = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5)
)


@pytest.mark.parametrize(
    "format_name",
    [
        "litellm_prices",
        "openrouter_models",
        "openrouter_history",
        "genai_prices",
        "models_dev",
        "artificial_analysis_prices",
    ],
)
@given(document=DOCUMENTS, as_page=st.booleans())
def test_any_json_gives_rows_or_a_clear_error(tmp_path_factory, format_name, document, as_page):
    text = json.dumps(document)
    if as_page:
        text = f"<html><script>self.__next_f.push([1,{json.dumps('5:' + text)}])</script>"
    path = tmp_path_factory.getbasetemp() / "fuzzed.json"
    path.write_text(text)
    try:
        outcome = all("model" in frame.columns for frame in read(format_name, path))
    except InputError as error:
        outcome = "fuzzed.json" in str(error)
    assert outcome
