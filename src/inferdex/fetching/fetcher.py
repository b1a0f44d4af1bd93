"""What each source is given: a way to download, and a way to store."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import httpx

from inferdex.errors import InputError
from inferdex.fetching.download import Download, Downloader
from inferdex.fetching.settings import FetchSettings
from inferdex.importing import ImportOptions, import_paths
from inferdex.limits import read_json
from inferdex.wording import counted
from inferdex.workspace import Workspace


@dataclass(frozen=True)
class Fetcher:
    workspace: Workspace
    settings: FetchSettings
    downloader: Downloader
    folder: Path  # For downloads, which are deleted once stored.
    say: Callable[[str], None]

    def download(self, url: str, name: str, *, api_key: str | None = None) -> Download:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        return self.downloader.download(url, path, api_key=api_key)

    def get_json(
        self, url: str, name: str = "listing.json", *, api_key: str | None = None
    ) -> tuple[Any, Download]:
        download = self.download(url, name, api_key=api_key)
        return read_json(download.path, url), download

    def store(
        self, download: Download, format_name: str | None, *, captured_at: datetime | None = None
    ) -> None:
        """Import a download, all or nothing. By default it is dated by its reply.

        An archive has no format of its own: its members are known by their content.
        """
        when = captured_at or download.time
        options = ImportOptions(format=format_name, date=when, url=download.url)
        try:
            report = import_paths(self.workspace, [download.path], options)
        except InputError as error:
            raise changed_format(download.url, error.cause) from error
        stored = ", ".join(counted(count, kind[:-1]) for kind, count in report.rows.items())
        self.say(f"{when:%Y-%m-%d}, {stored or 'nothing new'}")


def with_query(url: str, parameters: Mapping[str, Any]) -> str:
    return str(httpx.URL(url, params=parameters))


def changed_format(url: str, cause: str) -> InputError:
    return InputError(
        url, f"the reply is not in the expected format, so it was not stored: {cause}"
    )


@contextmanager
def expected_format(url: str) -> Iterator[None]:
    """For picking fields out of a listing or a page of results."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise changed_format(url, f"{type(error).__name__} ({error})") from error
