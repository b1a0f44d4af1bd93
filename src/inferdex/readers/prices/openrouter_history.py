"""Captures of OpenRouter's list: `{snapshots: [{date, prices: {id: [input, output]}}]}`."""

import re
from collections.abc import Iterator

from inferdex.errors import InputError
from inferdex.limits import read_json
from inferdex.readers.prices import catalogue
from inferdex.readers.prices.catalogue import Listing
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions


def recognises(file: InputFile) -> bool:
    return bool(re.search(rb'"snapshots"\s*:\s*\[\s*\{[^{}]*"prices"\s*:\s*\{', file.head))


def read(file: InputFile, options: ReadOptions) -> Reading:
    with catalogue.understood(file, "the history"):
        captures = [
            (catalogue.utc(snapshot["date"]), snapshot["prices"].items())
            for snapshot in read_json(file.path, file.name)["snapshots"]
        ]
    if not captures:
        raise InputError(file.name, "it holds no captures")
    for captured_at, entries in captures:
        listings = catalogue.translate(file, entries, _listings)
        yield from catalogue.price_rows(
            file, listings, source="openrouter", captured_at=captured_at
        )


def _listings(name: str, quotes: list[float]) -> Iterator[Listing]:
    input_price, output_price = quotes
    yield {
        "model": name,
        "provider": "openrouter",
        "input_usd_per_mtok": catalogue.usd(input_price),
        "output_usd_per_mtok": catalogue.usd(output_price),
    }


FORMAT = Format(
    "openrouter_history", "Archived captures of OpenRouter's model list", recognises, read, rank=40
)
