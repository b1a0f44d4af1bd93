"""The rows of a JSON Lines file, or of a JSON array of objects, with their line numbers."""

import codecs
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import polars as pl

from inferdex import limits
from inferdex.errors import InputError
from inferdex.readers.protocol import InputFile

BLOCK_BYTES = 16 * limits.MIB
PEEK_BYTES = 4096
NESTED = "(a list or object)"


def json_batches(
    file: InputFile, *, first_only: bool = False
) -> Iterator[tuple[pl.DataFrame, pl.Series]]:
    """With `first_only`, the first batch is small: enough to see the columns."""
    if file.head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"["):
        records = limits.read_json(file.path, file.name)
        yield from_records(enumerate(records[:20] if first_only else records, 1), file.name)
        return
    first = 1
    with file.path.open("rb") as stream:
        while block := stream.read(PEEK_BYTES if first_only else BLOCK_BYTES):
            rest = stream.readline(limits.MAX_LINE_BYTES)
            if len(rest) == limits.MAX_LINE_BYTES:
                raise limits.line_too_long(file.name, first + block.count(b"\n"))
            block = (block + rest).removesuffix(b"\n")
            line_count = block.count(b"\n") + 1
            yield _parse(block, first, line_count, file.name)
            first += line_count


def _parse(block: bytes, first: int, line_count: int, name: str) -> tuple[pl.DataFrame, pl.Series]:
    # Polars is fast, but has no limit on nesting and cannot say which line is at fault.
    is_flat = b"[" not in block and block.count(b"{") == line_count
    cells = _parse_flat(block) if is_flat and len(block) > limits.MIB else None
    if cells is not None and cells.height == line_count:
        return cells, pl.int_range(first, first + line_count, eager=True)
    return from_records(
        (
            (number, limits.parse_json(line, name, line=number))
            for number, line in enumerate(block.split(b"\n"), first)
            if line.strip()
        ),
        name,
    )


def _parse_flat(block: bytes) -> pl.DataFrame | None:
    """Cells as text, if the top rows show every key that the block uses."""
    with suppress(pl.exceptions.PolarsError):
        top = pl.read_ndjson(block[: block.rfind(b"\n", 0, 1 << 17) + 1], infer_schema_length=None)
        # A key is a quote and a colon, or else the counts differ and every row is looked at.
        listed = sum(block.count(f'"{key}":'.encode()) for key in top.columns[:100])
        is_complete = listed == block.count(b'":') and b'" :' not in block
        keys = (
            top.columns
            if is_complete
            else pl.scan_ndjson(block, infer_schema_length=None).collect_schema().names()
        )
        if len(keys) <= limits.MAX_COLUMNS:
            return pl.read_ndjson(block, schema=dict.fromkeys(keys, pl.String))
    return None


def from_records(records: Iterable[tuple[int, Any]], name: str) -> tuple[pl.DataFrame, pl.Series]:
    lines, rows = [], []
    keys: dict[str, Any] = {}
    for line, record in records:
        if not isinstance(record, dict):
            raise InputError(name, "a row must be a JSON object", line=line)
        keys.update(record)
        if len(keys) > limits.MAX_COLUMNS:
            raise InputError(name, f"over {limits.MAX_COLUMNS:,} columns, the limit", line=line)
        lines.append(line)
        rows.append(record)
    columns = {
        key: pl.Series([_text(row.get(key)) for row in rows], dtype=pl.String) for key in keys
    }
    return pl.DataFrame(columns), pl.Series(lines, dtype=pl.Int64)


def _text(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    return NESTED if isinstance(value, dict | list) else str(value)
