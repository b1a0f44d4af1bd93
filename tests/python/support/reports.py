"""Edited copies of the built tables, for reports on data that the embedded snapshot lacks."""

import duckdb

from inferdex.database import sql_text
from inferdex.report.blocks import Choice, Figure, Missing
from inferdex.report.sections import compose_report

# The report reads none of these, and they are most of the database.
UNREAD = ("request_costs", "task_costs", "frontier_changes", "scale_outliers", "crosswalk")


def copy_tables(workspace, rest=""):
    """The public tables in memory, free of constraints. `rest` follows each table's name."""
    db = duckdb.connect()
    db.execute(f"attach {sql_text(workspace / 'inferdex.duckdb')} as built (read_only)")
    names = db.execute("select table_name from duckdb_tables() where schema_name = 'main'")
    for (name,) in names.fetchall():
        if name not in UNREAD:
            whole = name in ("vintage", "index_specs")
            db.execute(f"create table {name} as from built.{name} {'' if whole else rest}")
    db.execute("detach built")
    return db


def rename(db, old, new):
    """Replace a name wherever it is a whole cell."""
    columns = db.execute(
        "select table_name, column_name from duckdb_columns() "
        "where not internal and data_type = 'VARCHAR' and column_name in "
        "('model', 'model_a', 'model_b', 'model_id', 'name', 'configuration', 'workload', "
        "'endpoint', 'title', 'provider')"
    ).fetchall()
    for table, column in columns:
        db.execute(f"update {table} set {column} = ? where {column} = ?", [new, old])


def split_attribution(db):
    """The examples have only bills. Invent two causes that add up to each pair's gap."""
    db.execute(
        """
        create or replace table cost_attribution as
        select cost_attribution.* replace (cause as factor, share * usd_per_task as usd_per_task)
        from cost_attribution,
            (values ('reasoning_tokens', 1.5), ('output_price', -0.5)) as causes (cause, share)
        """
    )


def figures_of(report):
    return {name: leaf for name, leaf in report.leaves() if isinstance(leaf, Figure)}


def blocks_of(section, db):
    """A section's blocks by name, with the first option of each choice. Missing ones by subject."""
    blocks = []
    for block in section(db).blocks:
        blocks += block.options[0][1] if isinstance(block, Choice) else [block]
    return {block.subject if isinstance(block, Missing) else block.name: block for block in blocks}


def report_on(workspace, *edits, rest=""):
    with copy_tables(workspace, rest) as db:
        for edit in edits:
            db.execute(edit)
        return compose_report(db)
