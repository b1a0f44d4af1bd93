"""The child process that runs dbt on Spark, in a session that shows it the stored requests."""

import os
from pathlib import Path
from typing import Any

import polars as pl
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from inferdex.building.dbt_process import main
from inferdex.kinds import SCHEMAS


def start_session(master: str, exchange: Path) -> None:
    spark = (
        SparkSession.builder.master(master)
        .appName("inferdex")
        .config("spark.sql.warehouse.dir", str(exchange / "warehouse"))
        # Stored times are UTC with no zone, as in DuckDB.
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.sql.timestampType", "TIMESTAMP_NTZ")
        .config("spark.ui.enabled", "false")
        # Inferring constraints through the many columns of one window takes Spark minutes.
        .config("spark.sql.constraintPropagation.enabled", "false")
        .config(map=_local_settings(exchange) if master.startswith("local") else {})
        .getOrCreate()
    )
    spark.sql("create schema stored")
    spark.sql("create schema work")
    columns = SCHEMAS["requests"].to_frame().to_arrow(compat_level=pl.CompatLevel.oldest()).schema
    schema = from_arrow_schema(columns, prefer_timestamp_ntz=True)
    for name in ("imported", "embedded"):
        spark.catalog.createTable(f"stored.{name}", str(exchange / name), "parquet", schema)
    spark.sql(
        "create view stored.requests as select *, false as is_embedded from stored.imported "
        "union all select *, true as is_embedded from stored.embedded"
    )
    spark.catalog.createTable("work.request_rates", str(exchange / "request_rates"), "parquet")


def _local_settings(exchange: Path) -> dict[str, Any]:
    """A local run listens on loopback alone, and spills beside the database."""
    return {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "3g",
        "spark.sql.shuffle.partitions": str(4 * (os.cpu_count() or 1)),
        "spark.local.dir": str(exchange / "spill"),
    }


if __name__ == "__main__":
    start_session(os.environ["INFERDEX_SPARK_MASTER"], Path(os.environ["INFERDEX_SPARK_DIR"]))
    main()
