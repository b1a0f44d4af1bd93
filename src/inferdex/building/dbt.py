"""Run a dbt command for a workspace, writing nothing into the installed package."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from inferdex.building.failures import describe_failures
from inferdex.errors import InferdexError
from inferdex.settings import Settings
from inferdex.workspace import EMBEDDED_DIR, PROJECT_DIR, Workspace

PROCESSES = {"local": "inferdex.building.dbt_process", "spark": "inferdex.building.spark_process"}


def target_dir(workspace: Workspace, target: str = "local") -> Path:
    """One for each engine, so that neither discards the other's parsed project."""
    return workspace.scratch.resolve() / "dbt" / target


def run_dbt(
    command: Sequence[str],
    workspace: Workspace,
    settings: Settings,
    database: Path,
    *,
    target: str = "local",
    environment: dict[str, str] | None = None,
) -> None:
    """Raises an error that tells, in plain lines, what failed."""
    log = workspace.scratch / "dbt.log"
    folder = str(target_dir(workspace, target))
    arguments = [
        *command,
        *("--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR / "profiles")),
        *("--target", target, "--target-path", folder, "--log-path", folder),
        *("--log-level-file", "none", "--no-use-colors", "--no-version-check"),
        "--write-json" if command[0] == "docs" else "--no-write-json",
        *("--vars", json.dumps(settings.variables)),
    ]
    # Settings meant for the user's other dbt projects must not reach this one.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    ours = {
        "INFERDEX_WORKSPACE": str(workspace.root.resolve()),
        # Relative, because dbt reads a profile's path as a template and as a URL.
        "INFERDEX_DATABASE": os.path.relpath(database, workspace.scratch),
        "INFERDEX_DATA": str(EMBEDDED_DIR),
        "INFERDEX_MEMORY_LIMIT": settings.memory_limit,
    }
    with (
        log.open("w") as log_stream,
        subprocess.Popen(
            [sys.executable, "-P", "-m", PROCESSES[target], *arguments],
            cwd=workspace.scratch,
            env=inherited | ours | (environment or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log_stream,
            text=True,
        ) as process,
    ):
        failures = _follow(process)
        process.wait()
    if process.returncode:
        raise InferdexError(f"{describe_failures(failures, database)}\ndbt's own log is {log}")


def _follow(process: subprocess.Popen[str]) -> list[dict[str, Any]]:
    """Show progress until dbt ends, and return the failures that it reported."""
    assert process.stdout is not None
    failures = []
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"{'Starting dbt':32}", total=None)
        for line in process.stdout:
            if not line.startswith("{"):
                continue
            message = json.loads(line)
            if "failed" in message:
                failures.append(message)
            else:
                step = f"{message['running']:32.32}"
                progress.update(
                    task, description=step, completed=message["done"], total=message["of"]
                )
    return failures
