"""What `compare` and `choose` both need: rows by name, and a pair from either side."""

from itertools import permutations
from typing import Any

from duckdb import DuckDBPyConnection

from inferdex.answers.names import find_name
from inferdex.database import records, sql_text
from inferdex.errors import InferdexError

Row = dict[str, Any]

# A lead is more than noise when this share of resamples shows it, as its 95% interval then does.
SURE = 0.975


def fetch_rows(connection: DuckDBPyConnection, table: str, **equal: str) -> list[Row]:
    """The rows of `table` whose columns have these values."""
    conditions = [f"{column} = {sql_text(value)}" for column, value in equal.items()]
    return records(connection, f"from {table} where {' and '.join(conditions) or 'true'}")


def load_configurations(connection: DuckDBPyConnection, workload: str | None) -> list[Row]:
    """The rows of `workload_costs`, for one workload or for all."""
    rows = fetch_rows(connection, "workload_costs")
    if not rows:
        raise InferdexError("There are no requests. Import some, then run `inferdex build`.")
    if workload is not None:
        workload = find_name("workload", workload, (row["workload"] for row in rows))
        rows = [row for row in rows if row["workload"] == workload]
    return sorted(rows, key=lambda row: (row["workload"], row["configuration"]))


def load_pairs(connection: DuckDBPyConnection, configuration: Row) -> dict[str, Row]:
    """A configuration's rows of `comparisons`, by the name of the other side."""
    workload, name = configuration["workload"], configuration["configuration"]
    return {
        pair[other]: pair
        for own, other in permutations(["model_a", "model_b"])
        for pair in fetch_rows(connection, "comparisons", workload=workload, **{own: name})
    }


def side_of(pair: Row, configuration: Row) -> str:
    return "a" if pair["model_a"] == configuration["configuration"] else "b"


def chance_cheaper(pair: Row, configuration: Row) -> float | None:
    """The share of resamples in which this side of the pair costs less."""
    chance: float | None = pair[
        "p_a_cheaper" if side_of(pair, configuration) == "a" else "p_a_dearer"
    ]
    return chance


def how_sure(chance: float | None) -> str:
    if chance is None:
        return "There are too few shared tasks to tell this from noise."
    verdict = "is more than noise" if chance >= SURE else "could be noise"
    share = "over 99.9%" if chance > 0.999 else f"{chance:.1%}"
    return f"The lead {verdict}: it holds in {share} of resamples of the tasks."


def cost_notes(rows: list[Row]) -> list[str]:
    """What the costs of these configurations of one workload rest on."""
    bases = {row["cost_basis"] for row in rows} - {None}
    listed = f"at the list prices of {rows[0]['price_date']}"
    notes = []
    if bases == {"billed"}:
        notes.append("Costs are as billed, because the log has no token counts.")
    elif bases == {"list"}:
        notes.append(f"Costs are {listed}.")
    elif bases:
        notes.append(f"Costs are {listed}, or as billed where the log has no token counts.")
    if low := [row["configuration"] for row in rows if row["is_lower_bound"]]:
        notes.append(f"The cost may be too low for {', '.join(low)} (see `request_costs`).")
    if rows[0]["is_example"]:
        notes.append("This is example data. Import your own requests to replace it.")
    return notes
