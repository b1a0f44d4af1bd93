"""What was set aside or could not be used, and exactly what was read."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Block, Section, Table


class Listing(NamedTuple):
    name: str
    # `{}` is the sum of the column `count`, or the number of rows if there is no such column.
    title: str
    subtitle: str
    query: str
    headings: Mapping[str, str]


LISTINGS = [
    Listing(
        "quarantined",
        "Prices held in quarantine: {}",
        "Prices that look like mistakes are left out, never corrected. Dollars per million tokens.",
        """
        select source, provider, name, listed_at::date as listed_on, input_usd_per_mtok,
            output_usd_per_mtok, reason, evidence, origin
        from price_quarantine order by scope = 'market', listed_at desc, listing_id
        """,
        {
            "name": "Name",
            "source": "Source",
            "listed_on": "Listed",
            "input_usd_per_mtok": "Input",
            "output_usd_per_mtok": "Output",
            "reason": "Reason",
        },
    ),
    Listing(
        "unmatched",
        "Names that match no scored model: {}",
        "They have no capability, so the quality-adjusted index cannot use them. The table "
        "unmatched_names lists each with its nearest candidates for aliases.csv.",
        """
        select source, reason, count(*) as count, min(name) as example from unmatched_names
        group by all order by count desc, source, reason
        """,
        {"reason": "Reason", "source": "Source", "count": "Names", "example": "For example"},
    ),
    Listing(
        "unpriced",
        "Requests with no known cost: {}",
        "An unknown cost is never counted as zero.",
        """
        select case when is_example then 'example: ' else '' end || model as model,
            unpriced_reason, sum(unpriced_requests) as count
        from daily_spend where unpriced_requests > 0 group by all order by count desc, 1, 2
        """,
        {"model": "Model", "unpriced_reason": "Reason", "count": "Requests"},
    ),
    Listing(
        "gaps",
        "Months in which a listed endpoint has no price: {}",
        "Retired endpoints are not counted.",
        """
        select source, reason, count(*) as count, count(distinct month) as n_months
        from price_gaps where reason <> 'retired' group by all order by count desc, source, reason
        """,
        {
            "source": "Source",
            "reason": "Reason",
            "count": "Endpoint-months",
            "n_months": "Months affected",
        },
    ),
    Listing(
        "settings",
        "Settings and reference tables that differ from the defaults: {}",
        "A reference table is shown by its hash.",
        "select name, value from build_settings where is_changed and kind <> 'import' order by 1",
        {"name": "Name", "value": "Value"},
    ),
    Listing(
        "inputs",
        "Inputs that this build read: {}",
        "One row for each file and kind of data, yours first.",
        """
        select
            * replace (if(is_embedded, file_name, parse_filename(file_name)) as file_name),
            if(is_embedded, 'embedded', 'imported') as origin
        from input_files order by is_embedded, kind, source, file_name, import_id
        """,
        {
            "file_name": "File",
            "kind": "Kind",
            "origin": "Origin",
            "row_count": "Rows",
            "file_sha256": "SHA-256",
        },
    ),
]


def data_section(db: DuckDBPyConnection) -> Section:
    blocks: list[Block] = []
    paragraphs = ["What was left out and why, and exactly what was read."]
    nothing = []
    for listing in LISTINGS:
        rows = records(db, listing.query)
        if not rows:
            nothing.append(listing.title.format("none") + ".")
            continue
        total = sum(row.get("count", 1) for row in rows)
        headings = listing.headings.items()
        cells = [{heading: _cell(row[column]) for column, heading in headings} for row in rows]
        numeric = [h for c, h in headings if isinstance(rows[0][c], int | float | Decimal | date)]
        title = listing.title.format(f"{total:,}")
        blocks.append(Table(listing.name, title, listing.subtitle, cells, rows, numeric))
    return Section("data", "Data", [" ".join([*paragraphs, *nothing])], blocks)


def _cell(value: object) -> str:
    if isinstance(value, float | Decimal):
        return f"{float(value):,.10f}".rstrip("0").rstrip(".")
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else str(value)
