"""LiteLLM's price map, `model_prices_and_context_window.json`, from 2023 on."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from inferdex.limits import read_json
from inferdex.readers.prices import catalogue
from inferdex.readers.prices.catalogue import Listing
from inferdex.readers.protocol import Format, InputFile, Reading, ReadOptions

_NOT_MODELS = {"sample_spec", "fallback_generalizations"}
_COLUMNS = {
    "input_cost_per_token": "input_usd_per_mtok",
    "output_cost_per_token": "output_usd_per_mtok",
    "output_cost_per_reasoning_token": "reasoning_usd_per_mtok",
    "cache_read_input_token_cost": "cache_read_usd_per_mtok",
    "input_cost_per_token_cache_hit": "cache_read_usd_per_mtok",
    "cache_creation_input_token_cost": "cache_write_usd_per_mtok",
    "cache_creation_input_token_cost_above_1hr": "cache_write_1h_usd_per_mtok",
}
# A price field is a token class, then perhaps a prompt size, then perhaps a service tier.
_PRICE_FIELD = re.compile(
    rf"({'|'.join(_COLUMNS)})(?:_above_(\d{{1,6}})k_tokens)?(?:_([a-z]+|batch_requests))?"
)
_TIER_NAMES = {"batches": "batch", "batch_requests": "batch"}
_MAP_OPENING = re.compile(rb'\s*\{\s*"[^"]+"\s*:\s*\{')

Rates = dict[tuple[str | None, int | None], Listing]  # By service tier and least prompt size.


def recognises(file: InputFile) -> bool:
    head = file.head.removeprefix(b"\xef\xbb\xbf")
    entry = rb'"\s*:\s*\{[^{}]*"(?:litellm_provider|input_cost_per_token)"\s*:'
    # LiteLLM's logs quote single entries of the map.
    is_log = b'"model_map_key"' in head or b'"call_type"' in head
    return bool(_MAP_OPENING.match(head) and re.search(entry, head)) and not is_log


def read(file: InputFile, options: ReadOptions) -> Reading:
    captured_at = catalogue.capture_time(file, options)
    with catalogue.understood(file, "the price map"):
        entries = read_json(file.path, file.name).items()
    listings = catalogue.translate(file, entries, partial(_listings, captured_at=captured_at))
    yield from catalogue.price_rows(file, listings, source="litellm", captured_at=captured_at)


def _listings(name: str, entry: dict[str, Any], captured_at: datetime | None) -> Iterator[Listing]:
    if name in _NOT_MODELS:
        return
    entry = _with_changes_in_force(entry, captured_at)
    endpoint = {
        "model": name,
        "provider": catalogue.text(entry.get("litellm_provider")),
        "mode": _mode(entry),
        "alias_of": catalogue.text(entry.get("alias_of")),
        "retires_on": catalogue.day(entry.get("deprecation_date")),
        "source_url": catalogue.text(entry.get("source")),
    }
    rates = _rates(entry)
    for (tier, size), prices in rates.items():
        yield endpoint | prices | {"service_tier": tier, "min_prompt_tokens": size}
    if off_peak := entry.get("off_peak_pricing"):
        for window in _windows(off_peak):
            yield endpoint | rates[None, None] | _fields(off_peak)[None, None] | window


def _with_changes_in_force(entry: dict[str, Any], captured_at: datetime | None) -> dict[str, Any]:
    """A change announced for later is left to the capture that sees it in force."""
    for change in sorted(entry.get("scheduled_pricing", ()), key=lambda c: c["effective_at"]):
        if captured_at and catalogue.utc(change["effective_at"]) <= captured_at:
            entry = entry | change
    return entry


def _mode(entry: dict[str, Any]) -> str | None:
    mode = catalogue.text(entry.get("mode"))
    if mode != "chat":
        return mode
    if entry.get("output_cost_per_audio_token"):
        return "audio"
    return catalogue.mode_of(entry.get("supported_output_modalities", ())) or mode


def _fields(entry: dict[str, Any]) -> Rates:
    rates: Rates = defaultdict(dict, {(None, None): {}})
    for field, quote in entry.items():
        if (found := _PRICE_FIELD.fullmatch(field)) and quote is not None:
            token_class, thousands, tier = found.groups()
            size = int(thousands) * 1000 + 1 if thousands else None
            prices = rates[_TIER_NAMES.get(tier, tier), size]
            if (
                token_class != "input_cost_per_token_cache_hit"
                or _COLUMNS[token_class] not in prices
            ):
                prices[_COLUMNS[token_class]] = catalogue.usd(quote, per_token=True)
    return rates


def _rates(entry: dict[str, Any]) -> Rates:
    rates = _fields(entry)
    for band in entry.get("tiered_pricing", ()):
        if "range" in band:  # Search tools are banded by results, not by tokens.
            above = int(band["range"][0])
            rates[None, above + 1 if above else None] |= _fields(band)[None, None]
    for (tier, size), prices in list(rates.items()):
        if (tier or size) and "input_usd_per_mtok" not in prices:
            del rates[tier, size]
        elif size and (shorter := rates.get((tier, None))):
            prices.setdefault("output_usd_per_mtok", shorter.get("output_usd_per_mtok"))
    return rates


def _windows(off_peak: dict[str, Any]) -> Iterator[Listing]:
    for rule in (off_peak, *off_peak.get("windows", ())):
        spans = rule.get("hours_utc", ())
        weekdays = catalogue.iso_weekdays(rule.get("weekdays", ()))
        for span in [spans] if isinstance(spans, str) else spans:
            start, end = map(catalogue.minute_of_day, span.split("-"))
            yield catalogue.utc_window(start, end, weekdays)


FORMAT = Format("litellm_prices", "LiteLLM's price map", recognises, read, rank=40)
