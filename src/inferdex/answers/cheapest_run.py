"""The cheapest way to a score on a benchmark, for `inferdex choose --benchmark`."""

import re
from datetime import date
from typing import Any

import duckdb

from inferdex.answers.names import no_such
from inferdex.database import records
from inferdex.errors import InferdexError
from inferdex.output import OutputFormat, print_rows, printable, tell
from inferdex.wording import dollars

UNITS = {"task": "a task", "token": "per million tokens"}
MAX_RUNNERS_UP = 3
COLUMNS = [
    *["dataset", "benchmark", "unit", "rank", "model", "effort", "budget_tokens", "provider"],
    *["score", "cost_usd", "available_from", "newest_run_on"],
]

SPELLINGS = """
    select benchmark, benchmark from frontiers
    union select title, benchmark from frontiers
    union select benchmark_key, benchmark
    from work.benchmark_names semi join frontiers using (benchmark)
"""
# Each model's cheapest run that clears the bar, ranked within its frontier.
CHEAPEST = f"""
    with cheapest as (
        select * from (
            select *, max(available_from) over (partition by frontier_id) as newest_run_on
            from frontier_runs where benchmark = $benchmark and excluded_reason is null
        )
        where available_from <= $on and score >= $bar - 1e-9
        qualify row_number() over (
            partition by frontier_id, model order by cost_usd, score desc, run_id
        ) = 1
    )
    select
        row_number() over (
            partition by frontier_id order by cost_usd, available_from, score desc, run_id
        ) as rank,
        *
    from cheapest
    qualify rank <= 1 + {MAX_RUNNERS_UP}
    order by unit, dataset, rank
"""
BEST = """
    select model, score from frontier_runs
    where benchmark = $benchmark and excluded_reason is null and available_from <= $on
    order by score desc, run_id limit 1
"""

Run = dict[str, Any]


def print_cheapest_runs(
    connection: duckdb.DuckDBPyConnection,
    benchmark: str,
    min_accuracy: float,
    on: date | None,
    output_format: OutputFormat,
) -> None:
    """Print the cheapest run to score `min_accuracy` by the day `on`, in each dataset."""
    if not 0 <= min_accuracy <= 1:
        raise InferdexError(f"--min-accuracy is a share from 0 to 1, not {min_accuracy:g}.")
    asked = {"benchmark": _find_benchmark(connection, benchmark), "on": on or date.max}
    runs = records(connection, CHEAPEST, {**asked, "bar": min_accuracy})
    goal = f"{_percent(min_accuracy)} on {asked['benchmark']}" + (f" by {on}" if on else "")
    if output_format is not OutputFormat.TABLE:
        print_rows(COLUMNS, ([run[name] for name in COLUMNS] for run in runs), output_format)
    if not runs:
        best = connection.execute(BEST, asked).fetchall()
        why = (
            f"The best is {best[0][0]}, at {_percent(best[0][1])}."
            if best
            else "There is no usable run; see the table frontier_runs."
        )
        tell(f"No run reaches {goal}. {why}")
    elif output_format is OutputFormat.TABLE:
        print(printable("\n".join([f"The cheapest way to {goal}:", *map(_line, runs)])))


def _find_benchmark(connection: duckdb.DuckDBPyConnection, name: str) -> str:
    """Theta has a frontier too, but no score to reach."""
    known = dict(connection.execute(SPELLINGS).fetchall())
    if name == "theta":
        raise InferdexError("Theta is not a benchmark. Its records are in frontier_records.")
    for spelling in (name, re.sub(r"_external$|[\s_./()'-]", "", name.lower())):
        if spelling in known:
            return str(known[spelling])
    raise no_such("benchmark with a cost frontier", name, set(known.values()) - {"theta"})


def _line(run: Run) -> str:
    cap = run["budget_tokens"] and f"capped at {run['budget_tokens']:,} output tokens"
    via = run["provider"] and f"via {run['provider']}"
    details = ", ".join(filter(None, [run["effort"], cap, via]))
    text = (
        f"{run['model']}{f' ({details})' if details else ''}: {_percent(run['score'])} "
        f"for {dollars(run['cost_usd'])} {UNITS[run['unit']]}, from {run['available_from']}"
    )
    heading = f"\nIn {run['dataset']}, whose newest run or price is from {run['newest_run_on']}:\n"
    return f"{heading if run['rank'] == 1 else ''}  {run['rank']}. {text}"


def _percent(share: float) -> str:
    return f"{100 * share:.1f}".removesuffix(".0") + "%"
