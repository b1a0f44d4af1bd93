"""Is capability one thing? A factor count, taken only on a block of scores with no holes."""

from collections.abc import Collection, Iterator

import numpy as np
import polars as pl

from inferdex.estimators.capability.arrow_system import Floats
from inferdex.estimators.capability.evidence import Figure
from inferdex.estimators.capability.grid import Grid
from inferdex.estimators.capability.latent_trait import Mask

MIN_BLOCK_BENCHMARKS = 4
MIN_MODELS_PER_BENCHMARK = 10
MAX_BLOCK_STARTS = 20
NULL_DRAWS = 100
NO_BLOCK = (
    f"no {MIN_BLOCK_BENCHMARKS} benchmarks share {MIN_MODELS_PER_BENCHMARK} models per benchmark"
)


def describe_dimensionality(
    cells: pl.DataFrame, anchors: Collection[str], *, seed: int
) -> Iterator[Figure]:
    """`cells` has model_id, benchmark and the logit `y`.

    Correlations pieced together from different sets of models need not form a valid matrix, so
    Horn's parallel analysis runs on the largest complete block that a greedy search finds.
    """
    if cells.is_empty():
        yield Figure("residual_density", "all", None, 0, "no model has a theta")
        return
    pairs = cells.sort("y").group_by("model_id", "benchmark").agg(pl.col("y").mean())
    grid = Grid.of(pairs, "model_id", "benchmark")
    layout, n_models = grid.layout, grid.layout.n_models
    yield Figure("residual_density", "all", pairs.height / (n_models * layout.n_items), n_models)
    complete_rows = int(np.sum(np.bincount(layout.model) == layout.n_items))
    yield Figure("complete_rows", "all", complete_rows, n_models)

    scored = np.zeros((layout.n_items, n_models), dtype=bool)
    scored[layout.item, layout.model] = True
    block = _largest_block(scored)
    if len(block) < MIN_BLOCK_BENCHMARKS:
        yield Figure("factors", "block", None, 0, NO_BLOCK)
        return
    names, rows = grid.items.gather(block), np.asarray(scored[block].all(axis=0))
    in_block = rows[layout.model] & np.isin(layout.item, block)
    logits = grid.column("y")[in_block].reshape(-1, len(block))
    yield from _count_factors(logits, names, np.random.default_rng(seed))
    share = len(set(names) & set(anchors)) / len(anchors) if anchors else None
    yield Figure("share_of_anchors", "block", share, len(logits), "there are no anchors")


def _largest_block(scored: Mask) -> list[int]:
    """From each of the most scored benchmarks, keep adding the one that loses fewest models."""
    best: tuple[int, int, list[int]] = (0, 0, [])
    for first in np.argsort(-scored.sum(axis=1), kind="stable")[:MAX_BLOCK_STARTS]:
        block, shared = [int(first)], scored[:, scored[first]]
        while True:
            counts = shared.sum(axis=1)
            counts[block] = 0
            added = int(counts.argmax())
            if counts[added] < MIN_MODELS_PER_BENCHMARK * (len(block) + 1):
                break
            block, shared = [*block, added], shared[:, shared[added]]
        best = max(best, (len(block), shared.shape[1], sorted(block)))
    return best[2]


def _count_factors(logits: Floats, names: pl.Series, rng: np.random.Generator) -> Iterator[Figure]:
    n, width = logits.shape
    if np.ptp(logits, axis=0).min() == 0:
        yield Figure("factors", "block", None, n, "a benchmark's scores are all equal")
        return
    values, vectors = np.linalg.eigh(np.corrcoef(logits.T))
    by_chance = [
        np.linalg.eigvalsh(np.corrcoef(rng.standard_normal((width, n)))) for _ in range(NULL_DRAWS)
    ]
    above_chance = (values > np.quantile(by_chance, 0.95, axis=0))[::-1]
    yield Figure("factors", "block", int(np.cumprod(above_chance).sum()), n)
    yield Figure("first_factor_share", "block", values[-1] / width, n)
    loadings = vectors[:, -1] * np.sqrt(values[-1]) * np.copysign(1, vectors[:, -1].sum())
    for name, loading in zip(names, loadings, strict=True):
        yield Figure("first_factor_loading", name, loading, n)
