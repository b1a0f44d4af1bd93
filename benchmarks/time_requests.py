"""Import and price a log, beside genai-prices and LiteLLM."""

import math
import shutil
from collections.abc import Iterator
from pathlib import Path

import duckdb

from benchmarks.commands import inferdex
from benchmarks.harness import Measurement, Size, require_agreement, timed, timed_peer
from benchmarks.simulated_log import write_log
from inferdex.building.dbt import target_dir
from inferdex.workspace import Workspace

COUNTS = {"small": 100_000, "large": 1_000_000}
PEERS = {"genai-prices": "genai_prices_costs.py", "LiteLLM": "litellm_costs.py"}


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    log, folder = write_log(scratch / "log.jsonl", COUNTS[size]), scratch / "workspace"
    inferdex(folder, "build")
    fixed_cost, runs = inferdex(folder, "build").seconds, []
    for _ in range(3):
        shutil.rmtree(folder / "imports", ignore_errors=True)
        runs.append((inferdex(folder, "import", log).seconds, inferdex(folder, "build").seconds))
    imported, built = min(runs, key=sum)
    workspace = Workspace(folder)
    pricing = next(target_dir(workspace).glob("compiled/**/request_costs.sql")).read_text()
    with duckdb.connect(workspace.database, read_only=True) as connection:
        total = f"select sum(list_cost_usd)::double from ({pricing})"
        priced = timed(lambda: connection.sql(total).fetchall()[0][0])
    described = f"{COUNTS[size]:,} simulated requests"
    for peer, script in PEERS.items():
        theirs = timed_peer(script, log)
        require_agreement(math.isclose(priced.result, theirs.result["usd"]), "the total cost")
        is_large = size == "large"
        yield Measurement(
            "Import JSON Lines, then build",
            "command",
            described,
            imported + built,
            f"{peer}, reading and pricing",
            theirs.seconds,
            times_faster=20 if is_large else None,
            note=f"The import takes {imported:.1f} s. The build makes every usage table, "
            f"and takes {fixed_cost:.1f} s with no import.",
        )
        yield Measurement(
            "Pricing alone",
            "dbt",
            described,
            priced.seconds,
            f"{peer}, pricing",
            theirs.result["pricing_seconds"],
            times_faster=100 if is_large else None,
            note="The SQL of `request_costs`, summed and not stored.",
        )
