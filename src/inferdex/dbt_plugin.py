"""The dbt-duckdb plugin that shows a workspace's stored data to the models."""

import os
from pathlib import Path

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags

from inferdex.workspace import Workspace


class Plugin(BasePlugin):
    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        # Models run side by side, and BLAS threads that compete make small fits many times slower.
        # The limit must be set before numpy loads, hence the late imports.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from inferdex.building.provenance import create_settings_source, provenance
        from inferdex.storage.reference_tables import create_reference_tables
        from inferdex.storage.releases import create_released_tables
        from inferdex.storage.views import create_stored_views

        workspace = Workspace(Path(os.environ.get("INFERDEX_WORKSPACE", ".")))
        create_stored_views(conn, workspace)
        create_reference_tables(conn, workspace)
        create_released_tables(conn, workspace)
        overrides = get_flags().VARS  # type: ignore[no-untyped-call]
        create_settings_source(conn, provenance(workspace, overrides))
