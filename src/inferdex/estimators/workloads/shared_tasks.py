"""One workload's tasks that two or more configurations ran, laid out for pairwise work."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inferdex.estimators.workloads.bootstrap import Floats, Ints

# What is averaged over a pair's shared tasks. Usage counts only on tasks where both sides'
# cost is split by token class; the cost of the others is `unsplit_usd`.
USAGE = (
    "calls",
    "unknown_calls",
    "unknown_reasoning",
    "fresh_input_tokens",
    "cache_read_tokens",
    "cache_write_tokens",
    "output_tokens",
    "reasoning_tokens",
    "fresh_input_usd",
    "cache_read_usd",
    "cache_write_usd",
    "output_usd",
    "reasoning_usd",
)
MEASURES = ("cost_usd", "unsplit_usd", *USAGE)
DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True)
class SharedTasks:
    """Configurations are in order of `position`. Matrices are tasks by configurations."""

    workload: str
    names: list[str]
    tasks: list[Ints]  # Each configuration's tasks, from its cheapest to its dearest...
    usage: list[Floats]  # ...and its USAGE on them.
    ran: NDArray[np.bool_]
    is_split: NDArray[np.bool_]
    costs: Floats  # Zero where it did not run.
    scores: Floats  # NaN where it did not run or was not graded.
    difficulty: Ints  # Each task's place in DIFFICULTIES, or -1.


def each_workload(task_means: pl.DataFrame) -> Iterator[SharedTasks]:
    """Split priced task means by workload, leaving out tasks that one configuration alone ran."""
    is_shared = pl.col("cost_usd").is_not_null() & (
        pl.col("cost_usd").count().over("workload", "task") > 1
    )
    keys = (
        task_means.lazy()
        .with_row_index("row")
        .filter(is_shared)
        .select(
            "row",
            "workload",
            "configuration",
            "position",
            "is_split",
            pl.col("cost_usd").cast(pl.Float64),
            score=pl.col("score").cast(pl.Float64),
            task=pl.col("task").rank("dense").over("workload") - 1,
            difficulty=pl.col("difficulty").cast(pl.Enum(DIFFICULTIES)).to_physical(),
        )
        .sort("workload", "position", "cost_usd", "task")
        .collect()
    )
    usage = task_means.select(USAGE)
    for (workload,), cells in keys.group_by("workload", maintain_order=True):
        yield _lay_out(str(workload), cells, usage)


def _lay_out(workload: str, cells: pl.DataFrame, usage: pl.DataFrame) -> SharedTasks:
    parts = cells.partition_by("position", maintain_order=True)
    task = cells["task"].to_numpy()
    column = cells["position"].rank("dense").to_numpy() - 1
    shape = (int(task.max()) + 1, len(parts))
    ran, costs, scores = np.zeros(shape, np.bool_), np.zeros(shape), np.full(shape, np.nan)
    ran[task, column] = True
    is_split = np.zeros_like(ran)
    is_split[task, column] = cells["is_split"].to_numpy()
    costs[task, column] = cells["cost_usd"].to_numpy()
    scores[task, column] = cells["score"].to_numpy()
    difficulty = np.empty(shape[0], np.intp)
    difficulty[task] = cells["difficulty"].cast(pl.Int64).fill_null(-1).to_numpy()
    return SharedTasks(
        workload=workload,
        names=[part["configuration"][0] for part in parts],
        tasks=[part["task"].to_numpy().astype(np.intp) for part in parts],
        usage=[
            usage[part["row"]].cast(pl.Float64).fill_null(0).to_numpy(order="c") for part in parts
        ],
        ran=ran,
        is_split=is_split,
        costs=costs,
        scores=scores,
        difficulty=difficulty,
    )
