"""The catalogue of models.dev, `api.json`: providers, each with its models."""

import re
from collections.abc import Iterator
from typing import Any

from inferdex.limits import read_json
from inferdex.readers.prices import catalogue
from inferdex.readers.prices.catalogue import Listing
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions

_COLUMNS = {
    "input": "input_usd_per_mtok",
    "output": "output_usd_per_mtok",
    "cache_read": "cache_read_usd_per_mtok",
    "cache_write": "cache_write_usd_per_mtok",
    "reasoning": "reasoning_usd_per_mtok",
}


def recognises(file: InputFile) -> bool:
    has_models = re.search(rb'"models"\s*:\s*\{\s*"', file.head[:5000])
    return bool(has_models and re.search(rb'"cost"\s*:\s*\{[^{}]*"input"', file.head))


def read(file: InputFile, options: ReadOptions) -> Reading:
    with catalogue.understood(file, "the catalogue"):
        entries = [
            (name, model | {"provider": provider, "doc": seller.get("doc")})
            for provider, seller in read_json(file.path, file.name).items()
            for name, model in seller["models"].items()
        ]
    yield from catalogue.price_rows(
        file,
        catalogue.translate(file, entries, _listings),
        source="models_dev",
        captured_at=catalogue.capture_time(file, options),
    )


def _listings(name: str, model: dict[str, Any]) -> Iterator[Listing]:
    endpoint = {
        "model": name,
        "provider": model["provider"],
        "mode": catalogue.mode_of(model.get("modalities", {}).get("output", ())),
        "source_url": catalogue.text(model["doc"]),
    }
    cost = model.get("cost") or {}
    yield endpoint | catalogue.quoted(cost, _COLUMNS)
    for size, band in _long_context_bands(cost).items():
        yield endpoint | catalogue.quoted(band, _COLUMNS) | {"min_prompt_tokens": size + 1}


def _long_context_bands(cost: dict[str, Any]) -> dict[int, dict[str, Any]]:
    """`context_over_200k` is the older field, and is also filled where the true size differs."""
    if "tiers" in cost:
        return {int(band["tier"]["size"]): band for band in cost["tiers"]}
    return {200_000: cost["context_over_200k"]} if "context_over_200k" in cost else {}


FORMAT = Format("models_dev", "The catalogue of models.dev", recognises, read, rank=40)
