"""Today's price catalogues, and LiteLLM's map of past months."""

import os
import re
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import orjson

from inferdex.errors import InferdexError, InputError
from inferdex.fetching.coverage import settled_months
from inferdex.fetching.download import Download
from inferdex.fetching.fetcher import Fetcher, changed_format, expected_format, with_query
from inferdex.months import finished_months, next_month
from inferdex.readers.prices.catalogue import utc

KEY_VARIABLE = "ARTIFICIAL_ANALYSIS_API_KEY"
MAX_PAGES = 20
LITELLM_REPOSITORY = "BerriAI/litellm"
LITELLM_FILE = "model_prices_and_context_window.json"
LITELLM_FIRST_MONTH = date(2023, 10, 1)


def fetch_litellm(fetcher: Fetcher) -> None:
    today = _litellm_map(fetcher, "main")
    fetcher.store(today, "litellm_prices")
    settled = settled_months(fetcher.workspace, ("litellm",))
    unreadable: list[InputError] = []
    for month in finished_months(LITELLM_FIRST_MONTH, today.time.date()):
        if month not in settled:
            try:
                _fetch_litellm_month(fetcher, month)
            except InputError as error:  # One broken commit must not bar the later months.
                unreadable.append(error)
    if unreadable:
        raise InferdexError("\n".join(map(str, unreadable)))


def _fetch_litellm_month(fetcher: Fetcher, month: date) -> None:
    url = with_query(
        f"{fetcher.settings.github_api_url}/repos/{LITELLM_REPOSITORY}/commits",
        {
            "path": LITELLM_FILE,
            "since": f"{month}T00:00:00Z",
            "until": f"{next_month(month) - timedelta(days=1)}T23:59:59Z",
            "per_page": 1,
        },
    )
    commits, _ = fetcher.get_json(url)
    if commits == []:
        fetcher.say(f"{month:%Y-%m}, no commit to the map")
        return
    with expected_format(url):
        revision = bytes.fromhex(commits[0]["sha"]).hex()
        committed_at = utc(commits[0]["commit"]["committer"]["date"])
    fetcher.store(_litellm_map(fetcher, revision), "litellm_prices", captured_at=committed_at)


def _litellm_map(fetcher: Fetcher, revision: str) -> Download:
    url = f"{fetcher.settings.github_raw_url}/{LITELLM_REPOSITORY}/{revision}/{LITELLM_FILE}"
    return fetcher.download(url, LITELLM_FILE)


def fetch_openrouter(fetcher: Fetcher) -> None:
    """Asked with no offset or limit, the list comes whole. A partial one would read as exits."""
    url = f"{fetcher.settings.openrouter_url}/api/v1/models"
    reply, download = fetcher.get_json(url, "openrouter_models.json")
    with expected_format(url):
        is_partial = bool((reply.get("links") or {}).get("next"))
    if is_partial:
        raise changed_format(url, "it holds only part of the list")
    fetcher.store(download, "openrouter_models")


def fetch_models_dev(fetcher: Fetcher) -> None:
    url = f"{fetcher.settings.models_dev_url}/api.json"
    fetcher.store(fetcher.download(url, "models_dev.json"), "models_dev")


def artificial_analysis_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def fetch_artificial_analysis(fetcher: Fetcher) -> None:
    """The pages are stored as one list, or not at all."""
    key = artificial_analysis_key()
    if not re.fullmatch(r"[!-~]+", key):
        raise InferdexError(f"set {KEY_VARIABLE} to your API key")
    url = f"{fetcher.settings.artificial_analysis_url}/api/v2/language/models/free"
    models: list[Any] = []
    for page in range(1, MAX_PAGES + 1):
        reply, download = fetcher.get_json(
            with_query(url, {"page": page}), "artificial_analysis.json", api_key=key
        )
        with expected_format(url):
            models = models + reply["data"]
            has_more = reply["pagination"]["has_more"]
        if not has_more:
            download.path.write_bytes(orjson.dumps({"data": models}))
            fetcher.store(replace(download, url=url), "artificial_analysis_prices")
            return
    raise changed_format(url, f"it runs to over {MAX_PAGES} pages")
