"""Tell what went wrong in a build in a few plain lines."""

from pathlib import Path
from typing import Any

import duckdb

from inferdex.output import table_lines

MAX_FAILURES = 3
MAX_ROWS = 5
MAX_MESSAGE_LINES = 4


def describe_failures(failures: list[dict[str, Any]], database: Path) -> str:
    if not failures:
        return "dbt stopped before it finished; it may have run out of memory or disk."
    lines = [line for failure in failures[:MAX_FAILURES] for line in _describe(failure, database)]
    if len(failures) > MAX_FAILURES:
        lines.append(f"{len(failures) - MAX_FAILURES} more failed.")
    return "\n".join(lines)


def _describe(failure: dict[str, Any], database: Path) -> list[str]:
    name = failure["failed"]
    if failure["kind"] == "rows" and failure["sql"]:
        claim = name.removeprefix("assert_").replace("_", " ")
        heading = f"The test that {claim} failed on {failure['count']:,} row(s):"
        details = _rows_at_fault(failure["sql"], database)
    else:
        heading = "dbt could not start:" if failure["kind"] == "start" else f"{name} failed:"
        told = [line.strip() for line in failure["message"].splitlines() if line.strip()]
        # A Python model's cause ends its traceback; DuckDB's follows dbt's own first line.
        is_traceback = any(line.startswith("Traceback") for line in told)
        details = told[-1:] if is_traceback else (told[1:] or told)[:MAX_MESSAGE_LINES]
    return [heading, *(f"  {line}" for line in details)]


def _rows_at_fault(test_sql: str, database: Path) -> list[str]:
    with duckdb.connect(database, read_only=True) as connection:
        rows = connection.sql(test_sql).limit(MAX_ROWS)
        return table_lines(rows.columns, rows.fetchall())
