"""Import and price a log, beside genai-prices and LiteLLM."""

import math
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
    imported, built = inferdex(folder, "import", log), inferdex(folder, "build")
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
            imported.seconds + built.seconds,
            f"{peer}, reading and pricing",
            theirs.seconds,
            times_faster=20 if is_large else None,
            note=f"The import takes {imported.seconds:.1f} s. The build makes every usage table.",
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
