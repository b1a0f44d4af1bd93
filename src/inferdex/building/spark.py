"""Build with the request-level models on Spark: DuckDB makes the rates, and finishes the rest."""

import glob
import shutil
from importlib.util import find_spec
from pathlib import Path

import duckdb

from inferdex.building.dbt import run_dbt
from inferdex.database import sql_name, sql_text
from inferdex.errors import InferdexError
from inferdex.settings import Settings
from inferdex.workspace import EMBEDDED_DIR, Workspace


def build_with_spark(workspace: Workspace, settings: Settings, staged: Path, master: str) -> None:
    if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
        raise InferdexError("Spark is not installed. Install Inferdex with its `spark` extra.")
    exchange = staged.parent.resolve() / "spark"
    run_dbt(["build", "--selector", "before_spark"], workspace, settings, staged)
    _write_inputs(workspace, staged, exchange)
    run_dbt(
        ["run", "--select", "tag:portable"],
        workspace,
        settings,
        staged,
        target="spark",
        environment={"INFERDEX_SPARK_MASTER": master, "INFERDEX_SPARK_DIR": str(exchange)},
    )
    _load_outputs(exchange / "warehouse", staged)
    run_dbt(["build", "--selector", "after_spark"], workspace, settings, staged)


def _write_inputs(workspace: Workspace, staged: Path, exchange: Path) -> None:
    """A Spark table is a folder, so each input gets one. Imports are linked, not copied."""
    for name in ("imported", "embedded", "request_rates"):
        (exchange / name).mkdir(parents=True)
    for number, path in enumerate(sorted(workspace.imports.glob("*/requests*.parquet"))):
        (exchange / "imported" / f"{number}.parquet").hardlink_to(path)
    for number, path in enumerate(sorted(EMBEDDED_DIR.glob("*/requests*.parquet"))):
        shutil.copyfile(path, exchange / "embedded" / f"{number}.parquet")
    with duckdb.connect(staged) as connection:
        rates = exchange / "request_rates" / "0.parquet"
        connection.execute(f"copy work.request_rates to {sql_text(rates)}")


def _load_outputs(warehouse: Path, staged: Path) -> None:
    with duckdb.connect(staged) as connection:
        for folder in warehouse.glob("*.db/*"):
            table = f"{sql_name(folder.parent.stem)}.{sql_name(folder.name)}"
            connection.execute(
                f"create table {table} as from read_parquet(?, hive_partitioning = false)",
                [f"{glob.escape(str(folder))}/*.parquet"],
            )
