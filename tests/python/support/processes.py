"""Run `inferdex` as a user would, in a process of its own."""

import os
import subprocess
import sys

import duckdb


def user_environment(**extra):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("INFERDEX_", "DBT_"))}
    return inherited | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"} | extra


def start(workspace, *arguments, embedded=True, **options):
    """With no embedded data, a build costs little more than dbt's own overhead."""
    return subprocess.Popen(
        [sys.executable, "-m", "inferdex", "-C", workspace, *map(str, arguments)],
        env=user_environment(**({} if embedded else {"INFERDEX_DATA": os.devnull})),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )


def run(workspace, *arguments, succeeds=True, **options):
    process = start(workspace, *arguments, **options)
    output, _ = process.communicate(timeout=500)
    assert (process.returncode == 0) == succeeds, output
    assert "Traceback" not in output
    return output


def query(workspace, sql):
    with duckdb.connect(workspace / "inferdex.duckdb", read_only=True) as connection:
        return connection.sql(sql).pl()
