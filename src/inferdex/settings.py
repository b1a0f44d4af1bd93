"""A workspace's inferdex.toml: overrides of the dbt vars, and the few settings outside dbt."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from typing import Any

import yaml

from inferdex.errors import InputError
from inferdex.workspace import PROJECT_DIR, Workspace

DEFAULT_MEMORY_LIMIT = "2.5GB"
_MEMORY_SIZE = re.compile(r"\d+(\.\d+)? ?[KMGT]i?B", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_JINJA = re.compile(r"\{[{%#]")


@dataclass(frozen=True)
class Settings:
    variables: dict[str, Any] = field(default_factory=dict)  # Only those overridden.
    memory_limit: str = DEFAULT_MEMORY_LIMIT
    fetch: dict[str, Any] = field(default_factory=dict)


def default_variables() -> dict[str, Any]:
    project = yaml.safe_load((PROJECT_DIR / "dbt_project.yml").read_bytes())
    return {name: _plain(value) for name, value in project["vars"].items()}


def read_settings(workspace: Workspace) -> Settings:
    path = workspace.settings_file
    if not path.is_file():
        return Settings()
    try:
        text = path.read_text(encoding="utf-8-sig")
        given = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(str(path), str(error)) from error

    defaults = default_variables() | {"memory_limit": DEFAULT_MEMORY_LIMIT, "fetch": {}}
    values = {name: _plain(value) for name, value in given.items()}
    for name, value in values.items():
        if fault := _find_fault(name, value, defaults):
            raise InputError(str(path), fault, line=_line_of(name, text))
    memory_limit = values.pop("memory_limit", DEFAULT_MEMORY_LIMIT)
    fetch = values.pop("fetch", {})
    return Settings(values, memory_limit, fetch)


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


def _find_fault(name: str, value: Any, defaults: dict[str, Any]) -> str | None:
    if name not in defaults:
        near = get_close_matches(name, defaults, n=1)
        return f"there is no setting {name!r}." + (f" Did you mean {near[0]!r}?" if near else "")
    if name == "memory_limit" and not _MEMORY_SIZE.fullmatch(str(value)):
        return 'memory_limit must be a size, such as "8GB"'
    if expected := _unmet_type(value, defaults[name]):
        return f"{name} must be {expected}, not {value!r}"
    return None


def _unmet_type(value: Any, default: Any) -> str | None:
    """Values reach SQL, so each must have its default's type. A setting with none is a date."""
    if default is None or (isinstance(default, str) and _DATE.fullmatch(default)):
        return None if _is_date(value) else "a date, such as 2026-01-31"
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "true or false"
    if isinstance(default, int):
        return None if type(value) is int else "a whole number"
    if isinstance(default, float):
        return None if type(value) in (int, float) and abs(value) < float("inf") else "a number"
    if isinstance(default, str):
        # dbt would run a template that it finds in a var.
        return None if isinstance(value, str) and not _JINJA.search(value) else "plain text"
    if isinstance(default, list):
        example = default[0] if default else ""
        is_alike = isinstance(value, list) and not any(_unmet_type(v, example) for v in value)
        return None if is_alike else f"a list like {default!r}"
    return None if isinstance(value, dict) else "a table"


def _is_date(value: Any) -> bool:
    try:
        return date.fromisoformat(value).isoformat() == str(value)
    except (TypeError, ValueError):
        return False


def _line_of(name: str, text: str) -> int | None:
    found = re.search(rf"^[ \t\[\"']*{re.escape(name)}\b", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
