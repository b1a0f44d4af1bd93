"""Which months of a price source a workspace lacks."""

from datetime import date

import duckdb

from inferdex.storage.views import create_stored_views
from inferdex.workspace import Workspace

# The gap reasons that `fetch` records. Only the first is final: the others are tried again.
NO_PRICE = "capture with no price"
NO_CAPTURE = "no capture"
NOT_REACHED = "not reached"


def settled_months(workspace: Workspace, sources: tuple[str, ...]) -> set[date]:
    """The months with a capture in the workspace or the embedded data, priced or not."""
    with duckdb.connect() as connection:
        create_stored_views(connection, workspace)
        rows = connection.execute(
            """
            select distinct cast(date_trunc('month', captured_at) as date)
            from stored.prices
            where list_contains(?, source) and (gap_reason is null or gap_reason = ?)
            """,
            [list(sources), NO_PRICE],
        ).fetchall()
    return {month for (month,) in rows}
