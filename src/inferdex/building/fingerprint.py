"""Tell whether the last build's market results still hold."""

import glob
import hashlib
from pathlib import Path

import duckdb

from inferdex.building.provenance import provenance
from inferdex.settings import Settings, read_settings
from inferdex.workspace import EMBEDDED_DIR, PROJECT_DIR, Workspace

PROJECT_FOLDERS = ["macros", "models", "python_models", "seeds"]
PACKAGE_DIR = Path(__file__).parents[1]

# An ungraded call still adds to the cost of a graded trial in its own workload.
GRADED_FILES = """
    with requests as (
        select filename, coalesce(workload, 'default') as workload, count(score) as grades
        from read_parquet(?, filename = true, union_by_name = true, hive_partitioning = false)
        group by all
    )
    select distinct filename from requests
    where workload in (select workload from requests where grades > 0)
"""


def market_fingerprint(workspace: Workspace, settings: Settings) -> str:
    """A hash of every input of a build except the requests of ungraded workloads."""
    stored = [*workspace.imports.glob("*/*.parquet"), *workspace.releases.glob("*/*.json")]
    requests = [path for path in stored if path.name.startswith("requests")]
    project = [path for name in PROJECT_FOLDERS for path in (PROJECT_DIR / name).rglob("*.*")]
    project += EMBEDDED_DIR.glob("*/*.parquet")
    files = {*stored, *project, *PACKAGE_DIR.rglob("*.py")} - set(requests) | _graded(requests)
    stamps = sorted(
        (str(path.resolve()), (status := path.stat()).st_size, status.st_mtime_ns) for path in files
    )
    entries = provenance(workspace, settings.variables)
    inputs = (stamps, [entry for entry in entries if entry.kind != "import"])
    return hashlib.sha256(repr(inputs).encode()).hexdigest()


def stamp(connection: duckdb.DuckDBPyConnection, fingerprint: str) -> None:
    connection.execute(
        "create or replace table build.fingerprint as select ? as hash", [fingerprint]
    )


def is_stamped(database: Path, fingerprint: str) -> bool:
    try:
        with duckdb.connect(database, read_only=True) as connection:
            return connection.execute("from build.fingerprint").fetchall() == [(fingerprint,)]
    except duckdb.Error:  # Missing, damaged, or made by a bare `dbt build`.
        return False


def is_stale(connection: duckdb.DuckDBPyConnection, workspace: Workspace) -> bool:
    """Whether imports, settings or reference tables have changed since this database was built."""
    built = connection.execute("select kind, name, value from build.settings").fetchall()
    now = [entry[:3] for entry in provenance(workspace, read_settings(workspace).variables)]
    # `--as-of` sets that one for a single build.
    return any(name != "as_of" for _, name, _ in {*built} ^ {*now})


def _graded(request_files: list[Path]) -> set[Path]:
    if not request_files:
        return set()
    with duckdb.connect() as connection:
        patterns = [glob.escape(str(path.resolve())) for path in request_files]
        return {Path(name) for (name,) in connection.execute(GRADED_FILES, [patterns]).fetchall()}
