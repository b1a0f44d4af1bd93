"""The reported cost faults of cases/faults.jsonl, as files that a user could import."""

import csv
import json
from datetime import datetime

import polars as pl

from inferdex.kinds import conform
from support.paths import CASES

COST_CASES = {
    case["id"]: case
    for case in map(json.loads, (CASES / "faults.jsonl").read_text().splitlines())
    if "cost_usd" in case.get("expected", {})
}
PRICE_CLASSES = ["input", "output", "cache_read", "cache_write", "cache_write_1h"]


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def write_case(case, folder):
    """Writes the case's log, prices and aliases, and returns the files to import."""
    folder.mkdir(parents=True, exist_ok=True)
    if "aliases" in case:
        write_csv(folder / "aliases.csv", case["aliases"])
    prices = [row for price in case["prices"] for row in _price_rows(price)]
    if case["format"] == "csv":
        log = write_csv(folder / "log.csv", case["records"])
    else:
        log = folder / "log.jsonl"
        log.write_text("".join(json.dumps(record) + "\n" for record in case["records"]))
    return [log, write_csv(folder / "prices.csv", prices)]


def peak_rates(case):
    """Time-of-day rates in the stored form, since a plain table has no columns for them."""
    rows = [
        _rates(peak)
        | {
            "model": price["model"],
            "scope": "own",
            "source": "peak",
            "valid_from": datetime.fromisoformat(price["valid_from"]).replace(tzinfo=None),
            "window_timezone": peak["timezone"],
            "window_weekdays": "".join(map(str, peak["iso_weekdays"])),
            "window_start_minute": 60 * start,
            "window_end_minute": 60 * end,
        }
        for price in case["prices"]
        if (peak := price.get("peak"))
        for start, end in peak["hours"]
    ]
    return conform("prices", pl.DataFrame(rows)) if rows else None


def _rates(quote):
    return {f"{name}_usd_per_mtok": quote.get(name) for name in PRICE_CLASSES}


def _price_rows(price):
    listing = {key: price.get(key) for key in ("model", "provider", "valid_from", "recorded_at")}
    quote = price.get("raw_quote", price)
    yield listing | _rates(quote) | {"unit": quote.get("unit"), "currency": quote.get("currency")}
    for tier, rates in price.get("service_tiers", {}).items():
        yield listing | _rates(rates) | {"service_tier": tier}
    if long := price.get("long_context"):
        yield (
            listing | _rates(long) | {"min_prompt_tokens": long["threshold"] + (long["op"] == ">")}
        )
