"""Importing Inspect logs, beside Inspect's own `samples_df`."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.harness import Measurement, Size, require_agreement, timed, timed_peer
from inferdex import limits
from inferdex.importing import import_paths

LOGS = 100
SAMPLES_PER_LOG = {"small": 10, "large": 200}


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    logs, samples = scratch / "logs", SAMPLES_PER_LOG[size]
    logs.mkdir()
    timed_peer("inspect_samples.py", "write", logs, LOGS, samples)
    workspaces = (scratch / f"workspace{number}" for number in itertools.count())
    ours = timed(lambda: import_paths(next(workspaces), [logs]))
    stored = pl.read_parquet(scratch / "workspace0/imports/*/requests-*.parquet")
    attempts = stored.group_by("file_name", "task", "trial").agg(
        pl.max("score"), tokens=(pl.col("fresh_input_tokens") + pl.col("output_tokens")).sum()
    )
    totals = attempts.select(samples=pl.len(), tokens=pl.sum("tokens"), correct=pl.sum("score"))
    floor = timed(lambda: _unpack_and_parse(logs)).seconds
    notes = {
        "summaries": "The peer reads summaries, which merge solver and graders. Only unpacking and "
        f"parsing the samples that hold each call takes {floor:.2f} s.",
        "full": "Both sides read whole samples.",
    }
    for depth, note in notes.items():
        theirs = timed_peer("inspect_samples.py", "read", logs, depth)
        require_agreement(totals.row(0, named=True) == theirs.result, "samples, tokens and scores")
        yield Measurement(
            work="Read and store Inspect logs",
            interface="python",
            input=f"{LOGS} generated logs of {samples} samples",
            seconds=ours.seconds,
            peer=f"samples_df(full={depth == 'full'})",
            peer_seconds=theirs.seconds,
            times_faster=5,
            note=note,
        )


def _unpack_and_parse(logs: Path) -> None:
    for path in logs.iterdir():
        with limits.open_zip(path, path.name) as archive:
            for member in archive.namelist():
                if member.startswith("samples/"):
                    limits.parse_json(limits.read_member(archive, member, path.name), member)
