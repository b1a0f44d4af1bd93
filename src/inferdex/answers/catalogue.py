"""What there is to query: the public tables and the ready analyses."""

import re
from typing import NamedTuple

import duckdb

from inferdex.workspace import PROJECT_DIR

_REF = re.compile(r"\{\{\s*ref\('(\w+)'\)\s*\}\}")

TABLES = """
    select table_name as name, estimated_size as row_count, comment as description
    from duckdb_tables() where schema_name = 'main' order by name
"""
COLUMNS = """
    select column_name as name, data_type as type, comment as description
    from duckdb_columns() where schema_name = 'main' and table_name = $name order by column_index
"""


class Analysis(NamedTuple):
    question: str
    query: str


def analyses() -> dict[str, Analysis]:
    """The queries of `analyses/`. Each opens with its question, and reads only public tables."""
    paths = sorted((PROJECT_DIR / "analyses").glob("*.sql"))
    texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    return {
        name: Analysis(text.partition("\n")[0].removeprefix("-- "), _REF.sub(r"\1", text))
        for name, text in texts.items()
    }


def table_descriptions(connection: duckdb.DuckDBPyConnection) -> dict[str, str]:
    return {name: text or "" for name, _, text in connection.execute(TABLES).fetchall()}
