"""The `[fetch]` table of inferdex.toml."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

from inferdex.answers.names import no_such
from inferdex.errors import InputError
from inferdex.settings import read_settings
from inferdex.workspace import Workspace

_BASE_URL = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?")


@dataclass(frozen=True)
class FetchSettings:
    github_api_url: str = "https://api.github.com"
    github_raw_url: str = "https://raw.githubusercontent.com"
    openrouter_url: str = "https://openrouter.ai"
    models_dev_url: str = "https://models.dev"
    artificial_analysis_url: str = "https://artificialanalysis.ai"
    epoch_url: str = "https://epoch.ai"
    livebench_url: str = "https://livebench.ai"
    hugging_face_url: str = "https://huggingface.co"
    archive_url: str = "https://web.archive.org"
    # What to look up in the archive. These are never requested themselves.
    artificial_analysis_page: str = "artificialanalysis.ai/leaderboards/models"
    openrouter_page: str = "openrouter.ai/api/v1/models"
    arena_boards: list[str] = field(default_factory=lambda: ["text_style_control", "webdev"])
    timeout_seconds: float = 30.0  # Of silence.
    download_seconds: float = 600.0  # For one whole reply.
    retries: int = 3
    first_wait_seconds: float = 2.0  # Doubles with each retry.
    longest_wait_seconds: float = 120.0  # A server that asks for more is left for another day.
    max_megabytes: float = 200.0


def read_fetch_settings(workspace: Workspace) -> FetchSettings:
    given, defaults = read_settings(workspace).fetch, asdict(FetchSettings())
    for name, value in given.items():
        if name not in defaults:
            cause = str(no_such("fetch setting", name, defaults))
            raise InputError(str(workspace.settings_file), cause)
        if expected := _unmet_form(name, value, defaults[name]):
            raise InputError(str(workspace.settings_file), f"fetch.{name} must be {expected}")
    urls = {name: value.rstrip("/") for name, value in given.items() if name.endswith("_url")}
    return FetchSettings(**given | urls)


def _unmet_form(name: str, value: Any, default: Any) -> str | None:
    if name.endswith("_url"):
        is_url = isinstance(value, str) and _BASE_URL.fullmatch(value)
        return None if is_url else f'an address with no password or query, such as "{default}"'
    if isinstance(default, str):
        return None if isinstance(value, str) and value else "text"
    if isinstance(default, list):
        are_names = isinstance(value, list) and all(re.fullmatch(r"\w+", str(v)) for v in value)
        return None if are_names else f"a list of names, such as {default}"
    if isinstance(default, int):
        return None if type(value) is int and 0 <= value <= 20 else "a whole number from 0 to 20"
    return None if type(value) in (int, float) and 0 < value < 1e6 else "a positive number"
