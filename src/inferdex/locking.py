"""One change to a workspace at a time."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from inferdex.output import tell
from inferdex.workspace import Workspace


@contextmanager
def locked(workspace: Workspace) -> Iterator[None]:
    """Make the workspace if it is missing, and wait for any other command that is changing it.

    The operating system drops the lock when its holder dies, so a kill leaves nothing to clear.
    """
    workspace.scratch.mkdir(parents=True, exist_ok=True)
    lock = FileLock(workspace.scratch / "lock", is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        tell(f"Waiting for another command to finish with {workspace.root}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def scratch_folder(workspace: Workspace, name: str) -> Iterator[Path]:
    """An empty folder, removed afterwards. Call it under the lock: it clears what a kill left."""
    folder = workspace.scratch / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
