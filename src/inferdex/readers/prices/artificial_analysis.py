"""Prices and token counts from Artificial Analysis: an API reply, a page, or a page's state."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

import polars as pl

from inferdex.limits import parse_json, require_document_size
from inferdex.readers.prices import catalogue, page_state
from inferdex.readers.prices.catalogue import Listing, NoPricesError
from inferdex.readers.protocol import Format, InputFile, Notice, Reading, ReadOptions, Rows

SOURCE = "artificial_analysis"

# Field names are compared in lower case with no underscores, as the site has used both styles.
_COLUMNS = {
    "price1minputtokens": "input_usd_per_mtok",
    "price1moutputtokens": "output_usd_per_mtok",
    "price1mcachehittokens": "cache_read_usd_per_mtok",
    "cachehitprice": "cache_read_usd_per_mtok",
    "price1mcachewritetokens": "cache_write_usd_per_mtok",
    "cachewriteprice": "cache_write_usd_per_mtok",
}
_GROUPS = ("pricing", "breakdowns")
_TOKEN_SCALES = {"inputtokens": "input_tokens", "outputtokens": "output_tokens"}
_PAGE_OPENING = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|!--)", re.IGNORECASE)

Record = dict[str, Any]


def recognises(file: InputFile) -> bool:
    if _PAGE_OPENING.match(file.head):
        return any(mark in file.head for mark in (b"/_next/", b"__next_f", b"__NEXT_DATA__"))
    return bool(re.search(rb'"price_?1m_?input_?tokens"\s*:', file.head, re.IGNORECASE))


def read(file: InputFile, options: ReadOptions) -> Reading:
    require_document_size(file.path.stat().st_size, file.name)
    content = file.path.read_bytes()
    is_page = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    document = None if is_page else parse_json(content, file.name)
    state = page_state.read_state(content, file.name) if is_page else {"": document}
    with catalogue.understood(file, "the list of models"):
        captured_at = options.date or _fetched_at(document) or catalogue.capture_time(file, options)
        models, offers = _records(state)
    by_source = {
        SOURCE: catalogue.translate(file, models.items(), _model_listing),
        f"{SOURCE}_hosts": catalogue.translate(file, offers.items(), _host_listing),
    }
    priced = {
        source: listings
        for source, listings in by_source.items()
        if any("input_usd_per_mtok" in listing for listing in listings)
    }
    if not priced:
        raise NoPricesError(file.name, "it holds no prices in the form of Artificial Analysis")
    for source, listings in priced.items():
        yield from catalogue.price_rows(file, listings, source=source, captured_at=captured_at)
    if counts := catalogue.translate(file, models.items(), _token_counts):
        # Under a source of their own, so that they never supersede the site's scores.
        origin = {"source": pl.lit(f"{SOURCE}_tokens"), "captured_at": pl.lit(captured_at)}
        yield Rows("scores", pl.DataFrame(counts, infer_schema_length=None).with_columns(**origin))
    match document:
        case {"pagination": {"page": int(page), "total_pages": int(pages)}} if pages > 1:
            yield Notice(f"This is page {page} of {pages}. Import the others with the same date.")


def _fetched_at(document: Any) -> datetime | None:
    match document:
        case {"meta": {"fetched_at": str(moment)}}:
            return catalogue.utc(moment)
    return None


@lru_cache(maxsize=4096)
def _plain_key(key: str) -> str:
    return key.replace("_", "").lower()


def _flat(fields: Any) -> Record:
    record = {_plain_key(key): value for key, value in (fields or {}).items()}
    for group in _GROUPS:
        if isinstance(record.get(group), dict):
            record |= {_plain_key(key): value for key, value in record[group].items()}
    return record


def _records(state: page_state.State) -> tuple[dict[str, Record], dict[str, Record]]:
    """The models by name, and the hosts' offers by slug. A page repeats each with other fields."""
    models: dict[str, Record] = {}
    offers: dict[str, Record] = {}
    for found in page_state.objects(state):
        record = _flat(found) if "slug" in found else {}
        is_sold_by_hosts = "hostmodels" in record and _maker(record)
        if record.get("deleted") or not (is_sold_by_hosts or "price1minputtokens" in record):
            continue
        if record.get("hostmodelstring"):
            offers[record["slug"]] = record
        elif record.get("name") and "hostid" not in record:
            known = {key: value for key, value in record.items() if value is not None}
            models[record["name"]] = models.get(record["name"], {}) | known
    return models, offers


def _prices(record: Record) -> Listing:
    """The site writes zero where it has no price."""
    return {column: price for column, price in catalogue.quoted(record, _COLUMNS).items() if price}


def _maker(record: Record) -> str | None:
    creator = _flat(
        record.get("creator") or record.get("modelcreator") or record.get("modelcreators")
    )
    return catalogue.text(creator.get("name") or record.get("modelcreatorname"))


def _model_listing(name: str, record: Record) -> Iterator[Listing]:
    """The site's one price for a model: its maker's, or else the median over hosts."""
    yield {"model": catalogue.text(name), "provider": _maker(record)} | _prices(record)


def _host_listing(slug: str, record: Record) -> Iterator[Listing]:
    host, _, name = record["hostmodelstring"].partition("_")
    yield {"model": name.replace("_", " ") or slug, "provider": host} | _prices(record)


def _token_counts(name: str, record: Record) -> Iterator[Listing]:
    """The tokens that a model used to run each fixed suite of tasks once."""
    suites = {"intelligence_index": record.get("intelligenceindextokencounts")}
    for suite, counts in (suites | (record.get("evaltokencounts") or {})).items():
        for field, tokens in _flat(counts if isinstance(counts, dict) else None).items():
            if field in _TOKEN_SCALES and tokens:
                yield {
                    "model": name,
                    "benchmark": suite,
                    "scale": _TOKEN_SCALES[field],
                    "score": float(int(tokens)),
                    "scope": "public",
                    "developer": _maker(record),
                    "release_date": catalogue.day(record.get("releasedate")),
                }


FORMAT = Format(
    "artificial_analysis_prices",
    "Artificial Analysis: an API reply, a saved page or a page's state",
    recognises,
    read,
    rank=40,
)
