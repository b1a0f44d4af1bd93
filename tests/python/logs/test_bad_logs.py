"""A bad log is refused with its file, line and cause, and never with its text."""

import copy
import json
import os
import random
import zipfile

import polars as pl
import pytest

from inferdex.errors import InputError
from inferdex.readers.requests.records import UNFINISHED
from support.logs import CLASSES, DIALECTS, SECRET, Call, chat, read_log, write_lines
from support.paths import CASES

SAMPLES = {name: (reader, write([Call(0), Call(1)])) for name, (reader, write) in DIALECTS.items()}
SAMPLES["harbor"] = "harbor", [json.loads((CASES / "logs/harbor/untraced/result.json").read_text())]
FORMATS = sorted({reader for reader, _ in SAMPLES.values()})
ODD_VALUES = [None, True, -1, 1.5, 1e308, 10**30, "", "\ud83d", SECRET * 50, [], [[1]], [SECRET]]
ODD_VALUES += [{}, {"text": SECRET}, [{"text": SECRET}], float("nan"), "0001-01-01T00:00+09:00"]
FUZZ_ROUNDS = int(os.environ.get("INFERDEX_FUZZ_ROUNDS", "25"))


def refusal(path, format_name=None):
    with pytest.raises(InputError) as raised:
        read_log(path, format_name)
    assert raised.value.file.startswith(path.name)
    assert SECRET not in str(raised.value)
    return raised.value


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"usage": {"text": "SECRET', "not valid JSON"),
        (b"[" * 100_000, "nested|not valid JSON"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, "nested"),
        (b"[1, 2]", "expected a JSON object"),
        (b'{"a": "\xff"}', "not valid JSON"),
    ],
    ids=["empty", "truncated", "open", "deep", "numbers", "bytes"],
)
def test_what_is_no_log_is_refused(tmp_path, format_name, content, cause):
    (tmp_path / "log").write_bytes(content)
    with pytest.raises(InputError, match=f"^log.*({cause})"):
        read_log(tmp_path / "log", format_name)


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize("value", [SECRET, True, -1, 1.5, 10**13, {"text": SECRET}])
def test_a_wrong_count_is_refused_with_its_line(tmp_path, in_blocks, fast, value):
    if fast:
        in_blocks(500)
    bodies = [chat(Call(number)) for number in range(4)]
    bodies[2]["usage"]["completion_tokens"] = value
    error = refusal(write_lines(tmp_path / "log", bodies))
    assert error.line == 3
    assert "`completion_tokens` must be a whole number" in error.cause


@pytest.mark.parametrize("dialect", ["chat", "blocks", "claude_code", "codex", "litellm", "otel"])
def test_a_cut_line_is_passed_over_only_at_the_end(tmp_path, in_blocks, dialect):
    if dialect == "blocks":
        in_blocks()
    _, records = SAMPLES.get(dialect, SAMPLES["chat"])
    path = write_lines(tmp_path / "log", records)
    whole, cut = path.read_text(), json.dumps(records[-1])[:-20]
    path.write_text(whole + cut)
    log = read_log(path)
    assert (log.tokens, log.skipped[UNFINISHED.reason]) == ([Call().tokens] * 2, 1)
    path.write_text(f"{whole}\n{cut}\n{whole}")
    assert refusal(path).line == len(records) + 2


def test_an_inspect_archive_that_is_cut_short_says_so(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "run.eval", "w") as archive:
        archive.writestr("_journal/start.json", "{}")
    path.write_bytes(path.read_bytes()[:60])
    assert "cut short" in refusal(path).cause


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged(records, rng):
    records = copy.deepcopy(records)
    for holder, key in rng.sample(list(places(records)), rng.randint(1, 3)):
        holder[key] = rng.choice(ODD_VALUES)
    data = "".join(json.dumps(record) + "\n" for record in records).encode()
    if rng.random() < 0.2:
        at = rng.randrange(len(data))
        data = data[:at] + rng.randbytes(rng.randint(0, 2)) + data[at + rng.choice([1, 9, 9999]) :]
    return data


def outcome(path, format_name):
    """The rows, which must be sound, or else the place of the complaint."""
    try:
        rows = read_log(path, format_name).rows
    except InputError as error:
        assert SECRET not in str(error)  # noqa: PT017
        return error.line
    if rows.height:
        assert SECRET not in rows.write_csv()
        assert rows.filter(pl.any_horizontal(pl.col(CLASSES) < 0)).is_empty()
    return rows.sort("file_line").rows() if rows.height else []


@pytest.mark.parametrize("dialect", SAMPLES)
def test_damage_gives_sound_rows_or_a_refusal(tmp_path, dialect):
    format_name, records = SAMPLES[dialect]
    rng = random.Random(dialect)
    for _ in range(FUZZ_ROUNDS):
        (tmp_path / "log").write_bytes(damaged(records, rng))
        outcome(tmp_path / "log", format_name)


def test_damage_has_the_same_outcome_in_blocks_as_in_lines(tmp_path, in_blocks):
    rng = random.Random(0)
    bodies = [records for reader, records in SAMPLES.values() if reader == "responses"]
    paths = [tmp_path / str(number) for number in range(FUZZ_ROUNDS)]
    for path in paths:
        path.write_bytes(damaged(rng.choice(bodies), rng))
    in_lines = [outcome(path, "responses") for path in paths]
    in_blocks()
    for path, expected in zip(paths, in_lines, strict=True):
        assert outcome(path, "responses") == expected, path.read_bytes()
