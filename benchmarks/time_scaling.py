"""Whole builds on ten times the input. `large` is 50 million requests, and needs 15 GB of disk."""

from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from benchmarks.commands import Usage, inferdex
from benchmarks.harness import Measurement, Size, require_agreement
from benchmarks.simulated_log import write_log
from inferdex import connect
from inferdex.kinds import Kind
from inferdex.workspace import EMBEDDED_DIR

TIMES = 10
REQUESTS_A_FILE = 5_000_000
Market = dict[Kind, pl.DataFrame]


def embedded_market() -> Market:
    prices = pl.read_parquet(EMBEDDED_DIR / "litellm" / "prices.parquet")
    return {
        "prices": prices.filter(
            pl.col("service_tier").is_null(), pl.col("min_prompt_tokens").is_null()
        ),
        "scores": pl.read_parquet(EMBEDDED_DIR / "epoch_scores" / "scores.parquet"),
        "runs": pl.read_parquet(EMBEDDED_DIR / "aider" / "runs.parquet"),
    }


def renamed(column: str, copy: int) -> pl.Expr:
    """A letter before the name's last part, which the crosswalk must keep apart."""
    return pl.col(column).str.replace(r"([^/]+)$", f"{'abcdefghij'[copy]}x-$1" if copy else "$1")


def jittered(column: str, copy: int) -> pl.Expr:
    return pl.col(column) * (1 - pl.int_range(pl.len()).hash(copy) % 100 / 2000 * bool(copy))


# How each copy of the embedded market differs, when one of its dimensions is made larger.
GROWTH: dict[str, dict[Kind, Callable[[int], list[pl.Expr]]]] = {
    "models": {
        "prices": lambda copy: [renamed("model", copy)],
        "scores": lambda copy: [renamed("model", copy), jittered("score", copy)],
    },
    "months": {"prices": lambda copy: [pl.col("captured_at").dt.offset_by(f"-{39 * copy}mo")]},
    "benchmarks": {"scores": lambda copy: [renamed("benchmark", copy), jittered("score", copy)]},
    "runs": {
        "runs": lambda copy: [
            renamed("model", copy),
            jittered("accuracy", copy),
            jittered("cost_usd", copy + 1),
        ]
    },
}


def build_market(folder: Path, growth: dict[Kind, Callable[[int], list[pl.Expr]]]) -> Usage:
    data = folder / "data" / "market"
    data.mkdir(parents=True)
    for kind, rows in embedded_market().items():
        copies = (
            [rows.with_columns(growth[kind](n)) for n in range(TIMES)] if kind in growth else [rows]
        )
        pl.concat(copies).write_parquet(data / f"{kind}.parquet")
    return inferdex(folder, "build", INFERDEX_DATA=str(data.parent))


def build_requests(folder: Path, n_files: int) -> Usage:
    folder.mkdir()
    logs = [
        write_log(folder / f"{n}.jsonl.zst", REQUESTS_A_FILE, first=n * REQUESTS_A_FILE)
        for n in range(n_files)
    ]
    steps = [inferdex(folder, "import", *logs), inferdex(folder, "build")]
    with connect(folder) as connection:
        [(priced,)] = connection.sql("select count(cost_usd) from request_costs").fetchall()
    require_agreement(priced == n_files * REQUESTS_A_FILE, "the number of requests")
    return Usage(sum(step.seconds for step in steps), max(step.peak_gb for step in steps))


def compared(work: str, larger: Usage, usual: Usage) -> Measurement:
    return Measurement(
        work,
        "command",
        "simulated",
        larger.seconds,
        "a tenth of that",
        usual.seconds,
        times_slower=15,
        note=f"Peak memory {larger.peak_gb:.1f} GB against {usual.peak_gb:.1f} GB.",
    )


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    if size == "large":
        usual = build_requests(scratch / "usual", 1)
        larger = build_requests(scratch / "larger", TIMES)
        yield compared("Import and build 50,000,000 requests", larger, usual)
        return
    usual = build_market(scratch / "usual", {})
    for name, growth in GROWTH.items():
        yield compared(
            f"`build` on ten times the {name}", build_market(scratch / name, growth), usual
        )
