"""Plain tables, as people and spreadsheets write them."""

import bz2
import gzip
import lzma
from datetime import date, datetime

import polars as pl
import pytest
import zstandard

from inferdex.readers.tables import delimited, json_rows

COLUMNS = ["timestamp", "model", "fresh_input_tokens", "output_tokens", "billed_usd"]
ROWS = [
    (datetime(2026, 3, 14, 9, 30), "modèle 1", 1250, 300, 0.5),
    (datetime(2026, 3, 2, 0, 0), "b", 12000, 45, 1234.25),
]
HEADER = ",".join(COLUMNS)
CLEAN = f"{HEADER}\n2026-03-14T09:30:00Z,modèle 1,1250,300,0.5\n2026-03-02,b,12000,45,1234.25\n"
FRAME = pl.DataFrame(ROWS, COLUMNS, orient="row")
USAGE = "model,fresh_input_tokens,output_tokens"
SAME_TABLE = {
    "tsv": CLEAN.replace(",", "\t"),
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title and total": f"Usage report\n\n{CLEAN},,,,\nTotal,,13250,345,1234.75\n",
    "other names": CLEAN.replace(
        HEADER, "Date,Model Name,Prompt Tokens,completionTokens,Billed USD"
    ),
    "hard spaces and padding": CLEAN.replace("modèle 1", "mode\u0300le\xa01\0"),
    "German": f"sep=;\n{';'.join(COLUMNS)}\n"
    "14.03.2026 09:30;modèle 1;1.250;300;0,50\n02.03.2026;b;12.000;45;1.234,25\n",
    "French": f"{';'.join(COLUMNS)}\n"
    "14/03/2026 09:30;modèle 1;1\u202f250;300;0,5\n02/03/2026;b;12\u202f000;45;1\u202f234,25\n",
    "American": f'{HEADER}\n3/14/2026 9:30 AM,modèle 1,"1,250",300,$0.50\n'
    '3/2/2026,b,1.2E+04,45,"$1,234.25"\n',
    "offsets and Unix time": CLEAN.replace("09:30:00Z", "11:30:00+02:00").replace(
        "2026-03-02", "1772409600"
    ),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zstd": zstandard.compress(CLEAN.encode()),
    "Parquet": FRAME.write_parquet,
    "JSON Lines": FRAME.write_ndjson,
    "JSON": FRAME.write_json,
    "xlsx": lambda path: path.write_bytes(_workbook(path)),
}
REFUSALS = {
    f"{USAGE}\na,1,2\nb,-1,2\n": "line 3: fresh_input_tokens '-1' is negative",
    f"{USAGE}\na,1.5,2\n": "line 2: fresh_input_tokens '1.5' is not a whole number",
    f"{USAGE}\na,#DIV/0!,2\n": "line 2: fresh_input_tokens '#DIV/0!' is not a number",
    f"{USAGE}\na,1.250,2\n": "--decimal-point or --decimal-comma",
    f"{USAGE}\na,1,2\nb,1": "line 3: the row has 2 cells and the header has 3",
    f'{USAGE}\n"a\nb",1,2\n"c,1,2\n': "line 4: a quotation mark",
    f"{USAGE}\na,1,2\n,1,2\n": "line 3: model is empty",
    f"{USAGE},output_tokens\na,1,2,3\n": "two columns are named 'output_tokens'",
    f"{USAGE},date\na,1,2,03/04/2026\n": "--day-first or --month-first",
    f"{USAGE},date\na,1,2,46037\n": "line 2: date '46037' is not a date",
    "fresh_input_tokens,output_tokens\n1,2\n": "Give it with --model",
    "model,input_tokens,cached_tokens,output_tokens\na,9,5,1\n": "may or may not include",
    "model,valid_from,input,output\na,2026-01-01,1,2\n": "input '1' has no unit",
    "model,input_per_1m,output_per_1m\na,1,2\n": "a valid_from column, or --date",
    "model,benchmark,score\na,x,7\nb,x,3\n": "line 2: score '7' is out of range",
    "model,benchmark,score\na,x,70\nb,x,30\na,y,0.5\n": "line 4: score '0.5' could be a proportion",
    "model,score\na,0.5\n": "a table of scores needs columns that it lacks: benchmark",
    "model_a,model_b,winner\na,b,left\n": "line 2: winner 'left' is not model_a",
    "benchmark,model,accuracy,cost_usd\nx,a,0.5,-1\n": "line 2: cost_usd '-1' is negative",
    CLEAN.encode("cp1252"): 'Save it as "CSV UTF-8"',
    CLEAN.encode("utf-16"): 'Save it as "CSV UTF-8"',
}


def _workbook(path):
    FRAME.write_excel(path.with_suffix(".xlsx"), position="B3")
    return path.with_suffix(".xlsx").read_bytes()


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_of_a_table_gives_the_clean_rows(importer, form):
    assert importer.rows(SAME_TABLE[form], "export").select(COLUMNS).rows() == ROWS


@pytest.mark.parametrize(("content", "cause"), REFUSALS.items(), ids=REFUSALS.values())
def test_a_doubtful_table_is_refused_with_its_line_and_cause(importer, content, cause):
    assert cause in importer.refusal(content)


def test_options_settle_doubt_and_fill_only_blanks(importer):
    text = f"{USAGE},date,workload\na,1.250,2,03/04/2026,own\nb,1,2,,\n"
    options = {"decimal_comma": True, "day_first": True, "date": datetime(2026, 1, 1)}
    rows = importer.rows(text, workload="given", **options)
    assert rows["fresh_input_tokens", "timestamp", "workload"].rows() == [
        (1250, datetime(2026, 4, 3), "own"),
        (1, datetime(2026, 1, 1), "given"),
    ]


def test_a_request_with_no_time_is_kept_and_only_an_id_makes_it_one_call(importer):
    rows = importer.rows(f"{USAGE},request_id\na,1,2,abc\na,1,2,\n")
    assert rows["timestamp", "calls"].rows() == [(None, 1), (None, None)]


def test_unknown_columns_are_named_once_and_never_stored(importer):
    rows = importer.rows(f"{USAGE},prompt\na,1,2,SECRET\na,1,2,SECRET\n")
    assert "SECRET" not in str(rows.rows()) + str(importer.report.lines())
    assert list(importer.report.notices) == ["unknown columns were ignored: prompt"]


def test_prices_are_converted_from_their_unit_but_not_their_currency(importer):
    text = "model,valid_from,input,output,unit,currency\n"
    text += "a,2026-01-01,0.002,0.01,per_1k_tokens,\nb,2026-01-01,2e-6,0,per token,€\n"
    rows = importer.rows(text)["input_usd_per_mtok", "output_usd_per_mtok", "currency", "scope"]
    assert rows.rows() == [(2, 10, None, "own"), (2, 0, "EUR", "own")]


@pytest.mark.parametrize("scores", [("0.715", "0.04"), ("71.5", "4"), ("71.5%", "4 %")])
def test_scores_may_be_percentages(importer, scores):
    rows = importer.rows("model,benchmark,score\na,x,{}\nb,x,{}\n".format(*scores))
    assert rows["score"].to_list() == pytest.approx([0.715, 0.04])


def test_battles_take_the_files_name_and_pair_their_style_counts(importer):
    text = "model_a,model_b,winner,words_a,words_b\nx,y,y,3,4\nx,y,tie (bothbad),0,1\n"
    rows = importer.rows(text, "chat.csv")
    assert rows["board", "winner"].rows() == [("chat", "model_b"), ("chat", "both_bad")]
    assert rows["style"][0].to_list() == [{"name": "words", "a": 3, "b": 4}]


def test_runs_keep_an_unknown_cost_unknown(importer):
    rows = importer.rows(
        "benchmark,model,accuracy,cost_usd,released\nx,a,0.5,,2026-01-02\n", "r.csv"
    )
    assert rows["dataset", "cost_usd", "release_date"].row(0) == ("r", None, date(2026, 1, 2))


@pytest.mark.parametrize("write", ["write_csv", "write_ndjson"])
def test_a_fault_in_a_later_block_names_its_line(importer, monkeypatch, write):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 100)
    monkeypatch.setattr(json_rows, "BLOCK_BYTES", 100)
    frame = pl.select(model=pl.lit("a"), output_tokens=pl.int_range(40, -2, -1))
    line = 42 + (write == "write_csv")
    assert f"line {line}: output_tokens '-1'" in importer.refusal(getattr(frame, write))


def test_a_large_json_file_keeps_a_key_that_only_its_last_row_has(importer):
    text = '{"model":"acme-1","output_tokens":5,"fresh_input_tokens":7}\n' * 20_000
    rows = importer.rows(text + '{"model":"b","output_tokens":1,"label":"late"}\n')
    assert (rows["output_tokens"].sum(), rows["label"][-1]) == (100_001, "late")
