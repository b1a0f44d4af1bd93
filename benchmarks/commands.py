"""Run `inferdex` in a process of its own, and measure it."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_gb: float  # Of the largest process.


def run(command: list[object], **environment: str) -> Usage:
    start = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    errors = process.stderr.read()
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed: {errors.decode()}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Usage(time.perf_counter() - start, used.ru_maxrss * unit / 1e9)


def inferdex(workspace: Path, *arguments: object, **environment: str) -> Usage:
    return run([sys.executable, "-m", "inferdex", "-C", workspace, *arguments], **environment)
