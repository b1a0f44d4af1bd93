"""Arena's released battles, whose style counts are nested in `conv_metadata`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import polars as pl

from inferdex.readers.prices.catalogue import understood
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions, Skipped
from inferdex.readers.requests.fields import Json
from inferdex.readers.requests.records import Record, marked_by, read_records
from inferdex.readers.scores.published import parquet_columns
from inferdex.readers.tables.cells import BATCH_ROWS, Table, parquet_table
from inferdex.readers.tables.json_rows import from_records
from inferdex.readers.tables.plain import read_table
from inferdex.readers.tables.values import CellReader

METADATA, IS_BLIND = "conv_metadata", "anony"
REQUIRED = ("model_a", "model_b", "winner", METADATA)
PLAIN = ("model_a", "model_b", "winner", "tstamp", "timestamp")
STYLES = {
    "length": "sum_assistant_{}_tokens",
    "headers": "header_count_{}",
    "lists": "list_count_{}",
    "bold": "bold_count_{}",
}

is_json = marked_by(*(rb'"%s"\s*:' % key.encode() for key in REQUIRED))


def _read(file: InputFile, options: ReadOptions) -> Reading:
    skipped = {"a vote that was not blind": 0}

    def battles() -> Iterator[Record]:
        for record in _records(file):
            if isinstance(record, Skipped):
                skipped[record.reason] = record.count
            elif record[1].get(IS_BLIND) is False:
                skipped["a vote that was not blind"] += 1
            else:
                yield record[0], _flat(record[1])

    def batches() -> Iterator[tuple[pl.DataFrame, pl.Series]]:
        waiting = battles()
        with understood(file, METADATA):
            while batch := list(islice(waiting, BATCH_ROWS)):
                yield from_records(batch, file.name)

    reader = CellReader(file.name, decimal_comma=False)
    yield from read_table(Table([], batches), "battles", reader, options)
    yield from (Skipped(reason, count) for reason, count in skipped.items())


def _records(file: InputFile) -> Iterator[Record | Skipped]:
    if not (columns := parquet_columns(file)):
        yield from read_records(file)
        return
    # The other columns hold the conversations, which are large and never stored.
    wanted = [name for name in (*PLAIN, METADATA, IS_BLIND) if name in columns]
    for cells, lines in parquet_table(file, wanted).batches():
        yield from zip(lines, cells.iter_rows(named=True), strict=True)


def _flat(battle: Json) -> Json:
    metadata = battle.get(METADATA) or {}
    counts = {
        f"{style}_{side}": _total(metadata.get(key.format(side)))
        for style, key in STYLES.items()
        for side in "ab"
    }
    return {key: battle[key] for key in PLAIN if key in battle} | counts


def _total(counts: Any) -> Any:
    """Headers are counted by level, lists by kind and bold text by its mark."""
    return sum(filter(None, counts.values())) if isinstance(counts, dict) else counts


FORMAT = Format(
    name="arena_battles",
    description="Arena's released battles with their style counts, as Parquet or JSON",
    recognises=lambda file: is_json(file) or parquet_columns(file) >= {*REQUIRED},
    read=_read,
    rank=45,
)
