"""What logged requests cost: the user's own, or else the embedded examples, named as such."""

from duckdb import DuckDBPyConnection

from inferdex.database import records
from inferdex.report.blocks import Block, Choice, Missing, Section
from inferdex.report.sections.spend import spend_blocks
from inferdex.report.sections.workload_costs import Workload, distributions, pareto_set, ranks
from inferdex.report.sections.workload_gap import waterfall
from inferdex.report.wording import listed, some_of, source_name

MAX_WORKLOADS = 8


def has_own_requests(db: DuckDBPyConnection) -> bool:
    return bool(records(db, "from daily_spend where not is_example limit 1"))


def workloads_section(db: DuckDBPyConnection) -> Section:
    if not records(db, "from daily_spend limit 1"):
        missing = Missing("There are no requests", "your logs.")
        return Section("workloads", "Workloads", [], [missing])
    intro = "A list price says little about a bill, because models use different numbers of tokens."
    is_own = has_own_requests(db)
    if is_own:
        title, source = "Your workloads", "your requests"
    else:
        files = records(db, "from input_files where kind = 'requests' order by source")
        title = "Example workloads"
        source = f"example requests from {listed(source_name(row['source']) for row in files)}"
        intro += f" These are {source}, not yours. Import your own logs to replace them."
    rows = records(
        db,
        """
        select workload, unit from workload_costs where cost_usd is not null group by all
        order by count(actual_rank) > 1 desc, count(*) > 1 desc, sum(cost_usd * units) desc, 1, 2
        """,
    )
    blocks: list[Block] = spend_blocks(db, source, is_own=is_own)
    workloads = [Workload.load(db, **row, source=source) for row in rows[:MAX_WORKLOADS]]
    if workloads:
        options = [(workload.label, _details(db, workload)) for workload in workloads]
        note = some_of(
            len(workloads), len(rows), "workloads with a cost", "the costliest that compare models"
        )
        blocks.append(Choice("Workload", options, note))
    return Section("workloads", title, [intro], blocks)


def _details(db: DuckDBPyConnection, workload: Workload) -> list[Block]:
    blocks = [
        ranks(db, workload),
        waterfall(db, workload),
        distributions(db, workload),
        pareto_set(workload),
    ]
    return sorted(blocks, key=lambda block: isinstance(block, Missing))
