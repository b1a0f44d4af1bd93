"""Downloads with timeouts, bounded retries and a size limit."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from inferdex.errors import InferdexError
from inferdex.fetching.settings import FetchSettings

_PASSING_FAILURES = {408, 429, 500, 502, 503, 504}


class NotReachedError(InferdexError):
    """A server gave no usable reply."""


class _PassingError(NotReachedError):
    """A failure that another try may not meet."""

    def __init__(self, cause: str, wait_seconds: float | None = None) -> None:
        super().__init__(cause)
        self.wait_seconds = wait_seconds


@dataclass(frozen=True)
class Download:
    path: Path
    url: str  # As asked for.
    final_url: str  # After redirects.
    time: datetime  # By the server's clock, in UTC.


@dataclass(frozen=True)
class Downloader:
    client: httpx.Client
    settings: FetchSettings

    def download(self, url: str, path: Path, *, api_key: str | None = None) -> Download:
        """Save a reply's body. No message quotes the body, which might repeat the key."""
        attempt = 0
        while True:
            try:
                return self._attempt(url, path, api_key)
            except _PassingError as error:
                if attempt == self.settings.retries:
                    raise NotReachedError(f"{url}: {error}, after {attempt + 1} tries") from None
                self._wait(url, error, attempt)
                attempt += 1

    def _wait(self, url: str, error: _PassingError, attempt: int) -> None:
        asked, longest = error.wait_seconds, self.settings.longest_wait_seconds
        if asked is not None and asked > longest:
            raise NotReachedError(f"{url}: {error}. Try again in {asked / 60:,.0f} minutes.")
        backoff = min(self.settings.first_wait_seconds * 2**attempt, longest)
        time.sleep(max(asked or 0, backoff))

    def _attempt(self, url: str, path: Path, api_key: str | None) -> Download:
        # A redirect would carry the key to whichever host it names.
        headers = {"x-api-key": api_key} if api_key else {}
        try:
            with self.client.stream(
                "GET", url, headers=headers, follow_redirects=not api_key
            ) as reply:
                _require_success(reply, url)
                self._save(reply, url, path)
        except httpx.TimeoutException:
            raise _PassingError(f"no reply in {self.settings.timeout_seconds:g} s") from None
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            raise _PassingError(f"the connection failed ({type(error).__name__})") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise NotReachedError(f"{url}: the request failed ({type(error).__name__})") from None
        return Download(path, url, str(reply.url), _server_time(reply).replace(tzinfo=None))

    def _save(self, reply: httpx.Response, url: str, path: Path) -> None:
        limit = self.settings.max_megabytes
        too_large = NotReachedError(f"{url}: the reply is over the limit of {limit:g} MB")
        declared = int(reply.headers.get("content-length", 0))
        if declared > limit * 1e6:
            raise too_large
        deadline = time.monotonic() + self.settings.download_seconds
        with _progress_bar() as progress, path.open("wb") as stream:
            task = progress.add_task(path.name, total=declared or None)
            for chunk in reply.iter_bytes():
                if stream.tell() + len(chunk) > limit * 1e6:
                    raise too_large
                if time.monotonic() > deadline:
                    seconds = self.settings.download_seconds
                    raise NotReachedError(f"{url}: the reply took over {seconds:g} s")
                stream.write(chunk)
                progress.update(task, completed=reply.num_bytes_downloaded)


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def _require_success(reply: httpx.Response, url: str) -> None:
    if reply.status_code == httpx.codes.OK:
        return
    status = f"HTTP {reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}".strip()
    wait_seconds = _asked_wait(reply)
    # GitHub reports a spent quota as 403.
    is_rate_limit = reply.status_code == httpx.codes.FORBIDDEN and wait_seconds is not None
    if reply.status_code in _PASSING_FAILURES or is_rate_limit:
        raise _PassingError(status, wait_seconds)
    raise NotReachedError(f"{url}: {status}")


def _asked_wait(reply: httpx.Response) -> float | None:
    retry_after = reply.headers.get("retry-after", "")
    if retry_after.isdecimal():
        return float(retry_after)
    if moment := _http_date(retry_after):
        return (moment - _server_time(reply)).total_seconds()
    reset = reply.headers.get("x-ratelimit-reset", "")
    if reply.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return float(reset) - _server_time(reply).timestamp()
    return None


def _server_time(reply: httpx.Response) -> datetime:
    return _http_date(reply.headers.get("date", "")) or datetime.now(UTC)


def _http_date(text: str) -> datetime | None:
    try:
        return parsedate_to_datetime(text).replace(tzinfo=UTC)  # HTTP dates are always GMT.
    except (ValueError, OverflowError):
        return None
