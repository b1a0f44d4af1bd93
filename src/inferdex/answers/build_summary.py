"""What a finished build says: the headline, its vintage, and how much usage it priced."""

import duckdb

from inferdex.answers.headline import describe_headline
from inferdex.answers.spend import describe_omissions
from inferdex.wording import counted, dollars


def describe_build(connection: duckdb.DuckDBPyConnection) -> list[str]:
    return [*_usage(connection), *describe_vintage(connection), *describe_headline(connection)]


def describe_vintage(connection: duckdb.DuckDBPyConnection) -> list[str]:
    [(as_of, is_approximate)] = connection.execute(
        "select as_of, is_approximate from vintage"
    ).fetchall()
    if as_of is None:
        return []
    caveat = " Approximate: scores captured later stand in, by their models' release dates."
    return [f"As known on {as_of}.{caveat if is_approximate else ''}"]


def _usage(connection: duckdb.DuckDBPyConnection) -> list[str]:
    [(requests, cost)] = connection.execute(
        "select sum(requests), sum(cost_usd) from daily_spend where not is_example"
    ).fetchall()
    if not requests:
        return []
    total = "could not be priced" if cost is None else f"cost {dollars(cost)}"
    omissions = describe_omissions(connection, "daily_spend")
    return [f"Your {counted(requests, 'request')} {total}.", *omissions, ""]
