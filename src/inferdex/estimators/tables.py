"""Several tables from one fit, as the single row that a dbt Python model can return."""

from collections.abc import Mapping

import polars as pl


def pack_tables(tables: Mapping[str, pl.DataFrame]) -> pl.DataFrame:
    """One list-of-structs column per table. The `unpack` macro turns each back into rows."""
    return pl.DataFrame({name: table.to_struct(name).implode() for name, table in tables.items()})
