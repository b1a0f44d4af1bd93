"""Where things are: a user's workspace, and the dbt project that builds it."""

import os
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the dbt project inside the package; in a checkout it is the repository itself.
PROJECT_DIR = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
# Another folder, even an empty one, can stand in for the embedded snapshot.
EMBEDDED_DIR = Path(os.environ.get("INFERDEX_DATA") or PROJECT_DIR / "data").resolve()


class Workspace(NamedTuple):
    """A folder holding a user's imports, releases, settings and database."""

    root: Path

    @property
    def database(self) -> Path:
        return self.root / "inferdex.duckdb"

    @property
    def settings_file(self) -> Path:
        return self.root / "inferdex.toml"

    @property
    def imports(self) -> Path:
        return self.root / "imports"

    @property
    def releases(self) -> Path:
        return self.root / "releases"

    @property
    def scratch(self) -> Path:
        """Work in progress and caches. On the workspace's filesystem, so renames are atomic."""
        return self.root / ".inferdex"
