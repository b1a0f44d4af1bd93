"""Rerun some of the built project's models on other data, without starting dbt.

A replay is an in-memory copy of the default build. Replace any tables, then ask for others:
only the models in between run, from dbt's compiled SQL and under the tables' constraints.
"""

import json
import runpy
from functools import cache
from graphlib import TopologicalSorter
from types import SimpleNamespace

import duckdb
import polars as pl

from inferdex.database import sql_name, sql_text
from inferdex.kinds import KINDS
from inferdex.storage.reference_tables import create_reference_tables
from inferdex.storage.views import create_stored_views
from inferdex.workspace import Workspace
from support.paths import ROOT


@cache
def _load_nodes(target_dir):
    manifest = json.loads((target_dir / "manifest.json").read_bytes())
    nodes = manifest["nodes"] | manifest["sources"]
    names = {
        key: f"{node['schema']}.{node['name']}"
        if node["resource_type"] == "source"
        else node["name"]
        for key, node in nodes.items()
    }
    for node in nodes.values():
        node["parents"] = {names[key] for key in node.get("depends_on", {}).get("nodes", [])}
    return {names[key]: node for key, node in nodes.items()}


class Replay:
    def __init__(self, database, target_dir):
        self.nodes = _load_nodes(target_dir)
        self.target_dir = target_dir
        self.settings = {}  # Overrides the `meta` of Python models.
        self._stale = set()
        self._replaced = set()
        self.db = duckdb.connect()
        self.db.execute(f"attach {sql_text(database)} as built (read_only)")
        self.db.execute("attach ':memory:' as inferdex; use inferdex")
        self._definitions = dict(
            self.db.execute(
                "select schema_name || '.' || table_name, sql from duckdb_tables() "
                "where database_name = 'built'"
            ).fetchall()
        )
        for schema in ("work", "seeds", "stored", "workspace", "released", "build"):
            self.db.execute(f"create schema {schema}")
        self._mirrored = set()

    def replace(self, name, rows):
        """Put `rows` (a frame or dicts) in place of a model, a seed or `stored.KIND`.

        Columns left out are null. No constraint applies, so bad data can be fed to a dbt test.
        """
        frame = (
            rows if isinstance(rows, pl.DataFrame) else pl.DataFrame(rows, infer_schema_length=None)
        )
        relation = self._relation(name)
        self._drop(relation)
        self.db.execute(f"create table {relation} as from built.{relation} limit 0")
        if frame.height:
            self.db.register("given_rows", frame)
            self.db.execute(f"insert into {relation} by name from given_rows")
            self.db.unregister("given_rows")
        if name.startswith("stored."):
            self.db.execute(f"update {relation} set is_embedded = coalesce(is_embedded, false)")
        self._replaced.add(name)
        self._stale.discard(name)
        self._changed(name)
        return self

    def use_workspace(self, folder, *, embedded=True, kinds=KINDS):
        """Read a workspace's imports and reference tables, as a build there would.

        Naming the only `kinds` that differ from the default build saves rerunning the rest.
        """
        for relation in [r for r in self._mirrored if r.startswith(("stored.", "workspace."))]:
            self._drop(relation)
        create_stored_views(self.db, Workspace(folder), embedded=embedded)
        create_reference_tables(self.db, Workspace(folder))
        self._mirrored |= {f"stored.{kind}" for kind in KINDS}
        self._mirrored |= {name for name in self._definitions if name.startswith("workspace.")}
        for kind in kinds:
            self._changed(f"stored.{kind}")
        for path in folder.glob("*.csv"):
            if path.stem in self.nodes:
                self._changed(path.stem)
        return self

    def table(self, name):
        """The rows of a model, rebuilt first if anything that it depends on was replaced."""
        self.refresh(name)
        return self.db.sql(f"from {self._relation(name)}").pl()

    def failures(self, test_name):
        """The rows that a dbt test finds at fault."""
        self.refresh(*self.nodes[test_name]["parents"])
        return self.db.sql(self._compiled(self.nodes[test_name])).pl()

    def save(self, folder, *names):
        """Write these models to a workspace's database, for commands to read."""
        self.refresh(*names)
        folder.mkdir(parents=True, exist_ok=True)
        self.db.execute(f"attach {sql_text(Workspace(folder).database)} as saved")
        for relation in map(self._relation, names):
            self.db.execute(f"create schema if not exists saved.{relation.split('.')[0]}")
            self.db.execute(f"create or replace table saved.{relation} as from {relation}")
        self.db.execute("detach saved")

    def refresh(self, *names):
        """Bring these models up to date, so that `db` can query them."""
        graph, waiting = {}, list(names)
        while waiting:
            name = waiting.pop()
            if name not in graph:
                is_inlined = self.nodes[name]["config"].get("materialized") == "ephemeral"
                needs_parents = name in self._stale or is_inlined
                graph[name] = self.nodes[name]["parents"] if needs_parents else set()
                waiting.extend(graph[name])
        for name in TopologicalSorter(graph).static_order():
            if self.nodes[name]["config"].get("materialized") == "ephemeral":
                continue
            if name in self._stale:
                self._run(name)
                self._stale.discard(name)
            else:
                self._mirror(self._relation(name))
                self._mirror(f"workspace.{name}", if_built=True)

    def _changed(self, name):
        for child, node in self.nodes.items():
            if name in node["parents"] and child not in self._stale | self._replaced:
                self._stale.add(child)
                self._changed(child)

    def _relation(self, name):
        node = self.nodes[name]
        return f"{node['schema']}.{node.get('alias') or node['name']}"

    def _mirror(self, relation, *, if_built=False):
        if relation not in self._mirrored and (not if_built or relation in self._definitions):
            self.db.execute(f"create view {relation} as from built.{relation}")
            self._mirrored.add(relation)

    def _drop(self, relation):
        found = self.db.execute(
            "select table_type from information_schema.tables "
            "where table_catalog = 'inferdex' and table_schema || '.' || table_name = ?",
            [relation],
        ).fetchall()
        if found:
            self.db.execute(f"drop {'view' if found[0][0] == 'VIEW' else 'table'} {relation}")
        self._mirrored.add(relation)

    def _compiled(self, node):
        path = self.target_dir / "compiled" / "inferdex" / node["original_file_path"]
        return (path / node["path"] if path.suffix == ".yml" else path).read_text()

    def _run(self, name):
        node, relation = self.nodes[name], self._relation(name)
        self._drop(relation)
        if node["language"] == "python":
            self.db.register("fitted_rows", self._call_python_model(node))
            self.db.execute(f"create table {relation} as from fitted_rows")
            self.db.unregister("fitted_rows")
        elif node["config"]["contract"]["enforced"]:
            columns = ", ".join(map(sql_name, node["columns"]))
            self.db.execute(self._definitions[relation])
            self.db.execute(
                f"insert into {relation} select {columns} from ({self._compiled(node)}\n)"
            )
        else:
            self.db.execute(f"create table {relation} as {self._compiled(node)}")

    def _call_python_model(self, node):
        meta = node["config"]["meta"] | self.settings
        dbt = SimpleNamespace(
            ref=lambda name: self.db.sql(f"from {self._relation(name)}"),
            config=SimpleNamespace(meta_get=meta.get),
        )
        return runpy.run_path(str(ROOT / node["original_file_path"]))["model"](dbt, self.db)
