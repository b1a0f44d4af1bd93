"""What was spent, grouped one way or another, and what each total leaves out."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum

import duckdb

from inferdex.answers.names import find_name
from inferdex.database import bound
from inferdex.output import OutputFormat, print_result, tell
from inferdex.wording import counted, dollars


class Grouping(StrEnum):
    DAY = "day"
    MONTH = "month"
    MODEL = "model"
    WORKLOAD = "workload"
    LABEL = "label"
    PROVIDER = "provider"


# Days are cut only where asked, because time zone arithmetic is the slow part of this query.
LOCAL_DAYS = """
    select *, cast(timezone($timezone, timezone('UTC', starts_at)) as date) as day
    from work.spend_by_quarter_hour
"""
IN_PERIOD = """(
    select *, strftime(day, '%Y-%m') as month from ({days})
    where ($since::date is null or day >= $since::date)
        and ($until::date is null or day <= $until::date)
)"""
TOTALS = """
    select
        {keys},
        sum(requests) as requests,
        sum(unpriced_requests) as unpriced_requests,
        sum(cost_usd) as cost_usd,
        sum(list_cost_usd) as list_cost_usd,
        sum(billed_usd) as billed_usd,
        sum(cache_saving_usd) as cache_saving_usd
    from {rows} group by all order by {order}
"""


def print_spend(
    connection: duckdb.DuckDBPyConnection,
    groupings: Sequence[Grouping],
    period: tuple[date | None, date | None],
    timezone: str,
    output_format: OutputFormat,
) -> None:
    parameters: dict[str, object] = dict(zip(("since", "until"), period, strict=True))
    days = "from daily_spend"
    if timezone.upper() != "UTC":
        zones = connection.execute("select name from pg_timezone_names()").fetchall()
        parameters["timezone"] = find_name("time zone", timezone, (name for (name,) in zones))
        days = LOCAL_DAYS
    rows = bound(IN_PERIOD.format(days=days), parameters)
    keys = list(dict.fromkeys(groupings))
    times = [key for key in keys if key in (Grouping.DAY, Grouping.MONTH)]
    query = TOTALS.format(
        keys=", ".join(keys), rows=rows, order=", ".join([*times, "cost_usd desc", *keys])
    )
    print_result(connection.execute(query), output_format)
    notes = [
        *_describe_total(connection, rows),
        *describe_omissions(connection, rows),
        *(_describe_undated(connection) if any(period) else []),
    ]
    tell("\n".join(["", *notes]))


def describe_omissions(connection: duckdb.DuckDBPyConnection, rows: str) -> list[str]:
    """The requests that a total of `rows` leaves out or may understate."""
    reasons = connection.execute(
        f"""
        select unpriced_reason, sum(unpriced_requests) as n, list(distinct model order by model)
        from {rows} where unpriced_requests > 0 group by all order by n desc, unpriced_reason
        """,
    ).fetchall()
    [(lower_bounds,)] = connection.execute(
        f"select sum(lower_bound_requests) from {rows}"
    ).fetchall()
    lines = [f"  {count:,}: {reason} ({_some(models)})" for reason, count, models in reasons]
    if lines:
        lines.insert(
            0, f"That leaves out {counted(sum(row[1] for row in reasons), 'unpriced request')}:"
        )
    if lower_bounds:
        lines.append(
            f"The cost of {counted(lower_bounds, 'request')} is a lower bound: a row may sum "
            "calls that met a long-context rate, carry fees beyond tokens, or come from a log "
            "that undercounts."
        )
    return lines


def _describe_total(connection: duckdb.DuckDBPyConnection, rows: str) -> list[str]:
    [(requests, cost, saving, is_example)] = connection.execute(
        "select sum(requests), sum(cost_usd), sum(cache_saving_usd), bool_or(is_example) "
        f"from {rows}",
    ).fetchall()
    if not requests:
        return ["There are no requests in this period."]
    line = (
        f"Total for {counted(requests, 'request')}: {'unknown' if cost is None else dollars(cost)}."
    )
    if saving:
        line += f" Caching {'saved' if saving > 0 else 'added'} {dollars(abs(saving))}."
    example = "These are the embedded examples. `inferdex import` your own logs to replace them."
    return [line, example] if is_example else [line]


def _describe_undated(connection: duckdb.DuckDBPyConnection) -> list[str]:
    [(undated,)] = connection.execute(
        "select sum(requests) from daily_spend where day is null"
    ).fetchall()
    return [f"No period holds the {counted(undated, 'request')} with no time."] if undated else []


def _some(names: Sequence[str], shown: int = 3) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if names[shown:] else "")
