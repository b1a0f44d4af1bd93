"""OpenRouter's model list, as `/api/v1/models` returns it."""

import re
from collections.abc import Iterator
from typing import Any

from inferdex.limits import read_json
from inferdex.readers.prices import catalogue
from inferdex.readers.prices.catalogue import Listing
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions

_COLUMNS = {
    "prompt": "input_usd_per_mtok",
    "completion": "output_usd_per_mtok",
    "input_cache_read": "cache_read_usd_per_mtok",
    "input_cache_write": "cache_write_usd_per_mtok",
    "input_cache_write_1h": "cache_write_1h_usd_per_mtok",
    "internal_reasoning": "reasoning_usd_per_mtok",
}
_TIME_CONDITIONS = {"utc_start", "utc_end", "utc_days"}


def recognises(file: InputFile) -> bool:
    has_list = re.search(rb'"data"\s*:\s*\[', file.head[:1000])
    return bool(has_list and re.search(rb'"pricing"\s*:\s*\{[^{}]*"completion"', file.head))


def read(file: InputFile, options: ReadOptions) -> Reading:
    with catalogue.understood(file, "the model list"):
        entries = [(entry["id"], entry) for entry in read_json(file.path, file.name)["data"]]
    yield from catalogue.price_rows(
        file,
        catalogue.translate(file, entries, _listings),
        source="openrouter",
        captured_at=catalogue.capture_time(file, options),
    )


def _listings(name: str, entry: dict[str, Any]) -> Iterator[Listing]:
    modality = (entry.get("architecture") or {}).get("modality") or ""
    pricing = entry["pricing"]
    base = _prices(pricing) | {
        "model": catalogue.text(name),
        "provider": "openrouter",
        "mode": catalogue.mode_of(re.findall(r"\w+", modality.partition("->")[2])),
        "alias_of": catalogue.text((entry.get("alias_target") or {}).get("slug")),
        "retires_on": catalogue.day(entry.get("expiration_date")),
    }
    yield base
    for override in pricing.get("overrides") or ():
        if conditions := _conditions(override):
            yield base | _prices(override) | conditions


def _prices(pricing: dict[str, Any]) -> Listing:
    prices = catalogue.quoted(pricing, _COLUMNS, per_token=True)
    # The list writes zero where reasoning has no rate of its own and is billed as output.
    if prices.get("reasoning_usd_per_mtok") == 0:
        del prices["reasoning_usd_per_mtok"]
    return prices


def _conditions(override: dict[str, Any]) -> Listing:
    conditions: Listing = {}
    if "min_prompt_tokens" in override:  # Despite its name, it applies strictly above this size.
        conditions["min_prompt_tokens"] = int(override["min_prompt_tokens"]) + 1
    if _TIME_CONDITIONS & override.keys():
        start, end = (divmod(int(override.get(key, 0)), 100) for key in ("utc_start", "utc_end"))
        conditions |= catalogue.utc_window(
            start[0] * 60 + start[1],
            end[0] * 60 + end[1],
            catalogue.iso_weekdays(override.get("utc_days", ())),
        )
    return conditions


FORMAT = Format("openrouter_models", "OpenRouter's model list", recognises, read, rank=40)
