"""Time every feature beside its peer, and print the results as a Markdown table."""

import argparse
import importlib
import os
import tempfile
from pathlib import Path

from benchmarks.harness import Measurement

SUBJECTS = sorted(path.stem.removeprefix("time_") for path in Path(__file__).parent.glob("time_*"))
HEADINGS = ["Work", "Through", "Input", "Ours (s)", "Beside", "Its (s)", "Ratio", "Target", "Note"]


def table_row(row: Measurement) -> list[str]:
    ratio = target = ""
    if row.peer_seconds is not None and row.times_slower is not None:
        slower = row.seconds / row.peer_seconds
        ratio = f"{slower:,.1f}x as much"
        target = f"at most {row.times_slower:g}x" + (
            "" if slower <= row.times_slower else ": missed"
        )
    elif row.peer_seconds is not None:
        faster = row.peer_seconds / row.seconds
        ratio = f"{faster:,.1f}x as fast"
        if row.times_faster is not None:
            target = f"{row.times_faster:,g}x" + ("" if faster >= row.times_faster else ": missed")
    theirs = "" if row.peer_seconds is None else f"{row.peer_seconds:,.3f}"
    ours = f"{row.seconds:,.3f}"
    return [
        row.work,
        row.interface,
        row.input,
        ours,
        row.peer or "",
        theirs,
        ratio,
        target,
        row.note,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subjects", nargs="*", help=f"Default: all of {', '.join(SUBJECTS)}")
    parser.add_argument("--size", choices=["small", "large"], action="append")
    arguments = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As in a build, and for the peers too.
    print(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
    for subject in arguments.subjects or SUBJECTS:
        module = importlib.import_module(f"benchmarks.time_{subject}")
        for size in arguments.size or ["small", "large"]:
            with tempfile.TemporaryDirectory() as scratch:
                for row in module.measure(size, Path(scratch)):
                    print(f"| {' | '.join(table_row(row))} |", flush=True)


main()
