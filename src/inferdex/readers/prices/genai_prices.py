"""The `data.json` of genai-prices, with its dated, time-of-day and long-context prices."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from inferdex.limits import read_json
from inferdex.readers.prices import catalogue
from inferdex.readers.prices.catalogue import Listing
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions

_COLUMNS = {
    "input_mtok": "input_usd_per_mtok",
    "output_mtok": "output_usd_per_mtok",
    "cache_read_mtok": "cache_read_usd_per_mtok",
    "cache_write_mtok": "cache_write_usd_per_mtok",
    "cache_write_1h_mtok": "cache_write_1h_usd_per_mtok",
}


def recognises(file: InputFile) -> bool:
    return bool(re.search(rb'"prices"\s*:\s*\{[^{}]*"input_mtok"', file.head))


def read(file: InputFile, options: ReadOptions) -> Reading:
    captured_at = catalogue.capture_time(file, options)
    with catalogue.understood(file, "the catalogue"):
        entries = [
            (model["id"], model | {"seller": seller})
            for seller in read_json(file.path, file.name)
            for model in seller["models"]
        ]
    seen_at = captured_at or datetime.now(UTC).replace(tzinfo=None)
    listings = catalogue.translate(file, entries, partial(_listings, seen_at=seen_at))
    yield from catalogue.price_rows(file, listings, source="genai_prices", captured_at=captured_at)


def _listings(name: str, model: dict[str, Any], seen_at: datetime) -> Iterator[Listing]:
    endpoint = {
        "model": catalogue.text(name),
        "provider": catalogue.text(model["seller"]["id"]),
        "source_url": catalogue.text(next(iter(model["seller"].get("pricing_urls") or ()), None)),
    }
    prices = model["prices"]
    if not prices and name.endswith(":free"):
        prices = {"input_mtok": 0, "output_mtok": 0}
    first, *others = prices if isinstance(prices, list) else [{"prices": prices}]
    changes = {
        catalogue.utc(other["constraint"]["start_date"]): other["prices"]
        for other in others
        if "start_date" in other["constraint"]
    }
    began = max((start for start in changes if start <= seen_at), default=None)
    in_force = changes[began] if began else first["prices"]
    windows = [other for other in others if "start_date" not in other["constraint"]]
    for listing in _by_time_of_day(in_force, windows):
        yield endpoint | listing
    if began:
        # The first price has no start. All that is known is that it held until the first change.
        changes[min(changes) - timedelta(days=1)] = first["prices"]
    for start, dated in changes.items():
        for listing in _by_prompt_size(dated):
            yield endpoint | listing | {"valid_from": start}


def _by_time_of_day(prices: dict[str, Any], windows: list[dict[str, Any]]) -> Iterator[Listing]:
    all_day = _by_prompt_size(prices)
    for window in windows:
        start = catalogue.minute_of_day(window["constraint"]["start_time"])
        end = catalogue.minute_of_day(window["constraint"]["end_time"])
        rates = _by_prompt_size(window["prices"])
        # The list price is the peak rate, as in other catalogues; off-peak is the exception.
        if len(windows) == 1 and _input_price(rates) > _input_price(all_day):
            all_day, rates, start, end = rates, all_day, end, start
        yield from (rate | catalogue.utc_window(start, end) for rate in rates)
    yield from all_day


def _input_price(rates: list[Listing]) -> float:
    return float(rates[0].get("input_usd_per_mtok", 0))


def _by_prompt_size(prices: dict[str, Any]) -> list[Listing]:
    tiered = [quote for key, quote in prices.items() if key in _COLUMNS and isinstance(quote, dict)]
    sizes = sorted({int(tier["start"]) + 1 for quote in tiered for tier in quote["tiers"]})
    return [
        catalogue.quoted({key: _at_size(prices.get(key), size) for key in _COLUMNS}, _COLUMNS)
        | {"min_prompt_tokens": size or None}
        for size in (0, *sizes)
    ]


def _at_size(quote: Any, size: int) -> Any:
    if not isinstance(quote, dict):
        return quote
    reached = {tier["start"]: tier["price"] for tier in quote["tiers"] if tier["start"] < size}
    return reached[max(reached)] if reached else quote["base"]


FORMAT = Format("genai_prices", "The data file of genai-prices", recognises, read, rank=40)
