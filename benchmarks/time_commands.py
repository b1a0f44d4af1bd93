"""The default build beside dbt's own overhead, and the commands beside importing DuckDB."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import inferdex, run
from benchmarks.harness import Measurement, Size
from benchmarks.time_workloads import write_attempts

ANSWERS = {
    "small": [
        "price gpt-4o",
        "spend",
        "compare google/gemini-2.5-pro mistralai/mistral-large-2512 --workload gsm8k",
        "choose --workload gsm8k",
        "choose --benchmark gpqa_diamond --min-accuracy 0.8",
        "sql headline",
    ],
    "large": [
        "spend",
        "compare simulated-1 simulated-2",
        "choose --workload default",
    ],
}


def fastest(command: list[object]) -> float:
    return min(run(command).seconds for _ in range(7))


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    folder, described = scratch / "workspace", "embedded data"
    if size == "large":
        described = "1,000,000 simulated attempts"
        inferdex(folder, "import", *write_attempts(scratch, 100, 10_000))
    built = inferdex(folder, "build")
    if size == "small":
        empty = inferdex(scratch / "empty", "build", INFERDEX_DATA=str(scratch / "nothing"))
        yield Measurement(
            "First `build`",
            "command",
            described,
            built.seconds,
            "the same on empty inputs",
            empty.seconds,
            times_slower=3,
            note=f"Peak memory {built.peak_gb:.1f} GB.",
        )
        yield Measurement(
            "`build`, market unchanged", "command", described, inferdex(folder, "build").seconds
        )
    bare = fastest([sys.executable, "-c", "import duckdb"])
    for answer in ANSWERS[size]:
        words = answer.split()
        seconds = fastest([sys.executable, "-m", "inferdex", "-C", folder, *words])
        name = " ".join(words[:2] if words[0] == "choose" else words[:1])
        yield Measurement(
            f"`{name}`", "command", described, seconds, "`import duckdb`", bare, times_slower=3
        )
    for arguments in (["report"], ["publish", "timed"], ["docs"]):
        yield Measurement(
            f"`{arguments[0]}`", "command", described, inferdex(folder, *arguments).seconds
        )
