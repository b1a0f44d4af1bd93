"""The sources that `fetch` knows, and a run over some of them."""

from collections.abc import Callable, Sequence
from functools import partial

import httpx

from inferdex.answers.names import find_name
from inferdex.errors import InferdexError
from inferdex.fetching import archive, prices, scores
from inferdex.fetching.download import Downloader
from inferdex.fetching.fetcher import Fetcher
from inferdex.fetching.settings import read_fetch_settings
from inferdex.locking import locked, scratch_folder
from inferdex.output import tell
from inferdex.workspace import Workspace

CURRENT: dict[str, Callable[[Fetcher], None]] = {
    "litellm": prices.fetch_litellm,
    "openrouter": prices.fetch_openrouter,
    "models_dev": prices.fetch_models_dev,
    "artificial_analysis": prices.fetch_artificial_analysis,
    "epoch": scores.fetch_epoch,
    "livebench": scores.fetch_livebench,
    "arena": scores.fetch_arena,
}
# Slow, and needed once, so they are fetched only by name. `archive` names both.
ARCHIVED: dict[str, Callable[[Fetcher], None]] = {
    "archived_artificial_analysis": archive.fetch_archived_artificial_analysis,
    "archived_openrouter": archive.fetch_archived_openrouter,
}
SOURCES = CURRENT | ARCHIVED


def fetch_sources(workspace: Workspace, names: Sequence[str]) -> list[str]:
    """Fetch the named sources, or all current ones. Returns those that failed."""
    chosen, settings = _choose(names), read_fetch_settings(workspace)
    failed: list[str] = []
    client = httpx.Client(timeout=settings.timeout_seconds, headers={"user-agent": "inferdex"})
    with locked(workspace), client:
        downloader = Downloader(client, settings)
        for name in chosen:
            say = partial(_say, name)
            try:
                with scratch_folder(workspace, "downloads") as folder:
                    SOURCES[name](Fetcher(workspace, settings, downloader, folder, say))
            except InferdexError as error:
                say(f"failed: {error}")
                failed.append(name)
    return failed


def _choose(names: Sequence[str]) -> list[str]:
    if names:
        found = (find_name("source", name, [*SOURCES, "archive"]) for name in names)
        groups = (ARCHIVED if name == "archive" else [name] for name in found)
        return list(dict.fromkeys(name for group in groups for name in group))
    if prices.artificial_analysis_key():
        return list(CURRENT)
    _say("artificial_analysis", f"skipped, as {prices.KEY_VARIABLE} is not set")
    return [name for name in CURRENT if name != "artificial_analysis"]


def _say(source: str, text: str) -> None:
    tell(f"{source}: {text}")
