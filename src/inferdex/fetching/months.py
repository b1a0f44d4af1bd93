"""Which months of a price source a workspace lacks."""

from collections.abc import Iterator
from datetime import date, timedelta

import duckdb

from inferdex.storage.views import create_stored_views
from inferdex.workspace import Workspace

# The gap reasons that `fetch` records. Only the first is final: the others are tried again.
NO_PRICE = "capture with no price"
NO_CAPTURE = "no capture"
NOT_REACHED = "not reached"


def next_month(month: date) -> date:
    return (month.replace(day=1) + timedelta(days=32)).replace(day=1)


def finished_months(first: date, today: date) -> Iterator[date]:
    month = first.replace(day=1)
    while next_month(month) <= today:
        yield month
        month = next_month(month)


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
