"""Past prices from the Internet Archive: one capture a month, or the reason that there is none."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, datetime
from urllib.parse import unquote_plus

import orjson

from inferdex.errors import InferdexError, InputError
from inferdex.fetching import coverage
from inferdex.fetching.download import Download, NotReachedError
from inferdex.fetching.fetcher import Fetcher, changed_format, expected_format, with_query
from inferdex.months import finished_months

CAPTURES_PER_LISTING = 1000
MAX_LISTINGS = 20
TRIES_A_MONTH = 3
MISSES_BEFORE_GIVING_UP = 3


@dataclass(frozen=True)
class Page:
    address: str
    file_name: str
    format_name: str
    sources: tuple[str, ...]  # What its reader calls the prices.


@dataclass(frozen=True, order=True)
class Capture:
    time: datetime
    original: str


def fetch_archived_artificial_analysis(fetcher: Fetcher) -> None:
    address = fetcher.settings.artificial_analysis_page
    sources = ("artificial_analysis", "artificial_analysis_hosts")
    _recover(fetcher, Page(address, "page.html", "artificial_analysis_prices", sources))


def fetch_archived_openrouter(fetcher: Fetcher) -> None:
    address = fetcher.settings.openrouter_page
    _recover(fetcher, Page(address, "models.json", "openrouter_models", ("openrouter",)))


def _recover(fetcher: Fetcher, page: Page) -> None:
    captures, listing = _list_captures(fetcher, page)
    if not captures:
        raise InferdexError(f"the archive has no capture of {page.address}")
    settled = coverage.settled_months(fetcher.workspace, page.sources)
    gaps: dict[date, str] = {}
    misses = 0
    for month in finished_months(min(captures), listing.time.date()):
        if month in settled:
            continue
        if month not in captures:
            gaps[month] = coverage.NO_CAPTURE
        elif misses >= MISSES_BEFORE_GIVING_UP:
            gaps[month] = coverage.NOT_REACHED
        else:
            if reason := _recover_month(fetcher, page, captures[month]):
                gaps[month] = reason
            misses = misses + 1 if reason == coverage.NOT_REACHED else 0
    if gaps:
        _store_gaps(fetcher, page, gaps, listing)
    if unreached := list(gaps.values()).count(coverage.NOT_REACHED):
        raise NotReachedError(f"months not reached: {unreached}. Fetch again to resume.")


def _list_captures(fetcher: Fetcher, page: Page) -> tuple[dict[date, list[Capture]], Download]:
    """The first sound capture of each day, by month."""
    captures: dict[date, list[Capture]] = defaultdict(list)
    resume: dict[str, str] = {}
    for _ in range(MAX_LISTINGS):
        url = with_query(
            f"{fetcher.settings.archive_url}/cdx/search/cdx",
            {
                "url": page.address,
                "output": "json",
                "fl": "timestamp,original",
                "filter": "statuscode:200",
                "collapse": "timestamp:8",
                "limit": CAPTURES_PER_LISTING,
                "showResumeKey": "true",
            }
            | resume,
        )
        rows, listing = fetcher.get_json(url)
        with expected_format(url):
            # A header comes first. If there is more, an empty row and a key come last.
            has_more = len(rows) > 2 and rows[-2] == []
            for timestamp, original in rows[1 : -2 if has_more else None]:
                capture = Capture(_time(timestamp), str(original))
                captures[capture.time.date().replace(day=1)].append(capture)
            if not has_more:
                return captures, listing
            resume = {"resumeKey": unquote_plus(rows[-1][0])}
    raise changed_format(url, f"it runs to over {MAX_LISTINGS} pages")


def _recover_month(fetcher: Fetcher, page: Page, captures: list[Capture]) -> str | None:
    """Store the month's last capture that has prices, or else give the gap's reason."""
    reason = coverage.NO_PRICE
    for capture in sorted(captures, reverse=True)[:TRIES_A_MONTH]:
        # `id_` asks for the page as it was served, with none of the archive's rewriting.
        path = f"web/{capture.time:%Y%m%d%H%M%S}id_/{capture.original}"
        try:
            download = fetcher.download(f"{fetcher.settings.archive_url}/{path}", page.file_name)
        except NotReachedError as error:
            fetcher.say(f"{capture.time:%Y-%m}, {error}")
            return coverage.NOT_REACHED
        # The archive answers for a capture that it cannot serve with the nearest one.
        if not re.search(rf"/web/{capture.time:%Y%m}\d{{8}}", download.final_url):
            reason = coverage.NOT_REACHED
            continue
        try:
            fetcher.store(download, page.format_name, captured_at=capture.time)
        except InputError:
            continue
        return None
    fetcher.say(f"{captures[0].time:%Y-%m}, {reason}")
    return reason


def _store_gaps(fetcher: Fetcher, page: Page, gaps: dict[date, str], listing: Download) -> None:
    record = [
        {"source": source, "month": month, "reason": reason}
        for month, reason in gaps.items()
        for source in page.sources
    ]
    path = fetcher.folder / "archive_gaps.json"
    path.write_bytes(orjson.dumps({"archive_gaps": record}))
    fetcher.store(replace(listing, path=path), "archive_gaps")


def _time(timestamp: str) -> datetime:
    return datetime.strptime(timestamp, "%Y%m%d%H%M%S")
