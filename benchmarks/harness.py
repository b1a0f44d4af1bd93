"""What a benchmark module yields, and how it times our side and the peer's."""

import json
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

Size = Literal["small", "large"]
T = TypeVar("T")

PEERS_DIR = Path(__file__).parent / "peers"


@dataclass(frozen=True)
class Timed(Generic[T]):
    result: T
    seconds: float


@dataclass(frozen=True)
class Measurement:
    """One row of the results. A module yields it only after both sides have agreed."""

    work: str
    interface: Literal["dbt", "command", "python"]
    input: str
    seconds: float
    peer: str | None = None
    peer_seconds: float | None = None
    times_faster: float | None = None  # The target for peer_seconds / seconds...
    times_slower: float | None = None  # ...or the limit on seconds / peer_seconds.
    note: str = ""


def timed(work: Callable[[], T], *, repeats: int = 3) -> Timed[T]:
    """The best wall time of a few runs, with the last run's result."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        runs.append(time.perf_counter() - start)
    return Timed(result, min(runs))


def timed_peer(script: str, *arguments: object) -> Timed[Any]:
    """Run a script of `peers/` in an environment of its own, from its inline dependencies.

    The script times its own work, imports excluded, and ends by printing one line of JSON:
    `{"seconds": ..., "result": ...}`.
    """
    command = ["uv", "run", "--quiet", "--script", str(PEERS_DIR / script), *map(str, arguments)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return Timed(**json.loads(printed.splitlines()[-1]))


def require_agreement(agree: bool, what: str) -> None:
    if not agree:
        raise AssertionError(f"The two sides disagree on {what}, so no ratio is reported.")
