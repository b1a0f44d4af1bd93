"""The Newton equations of a latent-trait model, solved through their block structure.

The matrix is [[D, B], [B', C]]: D is diagonal (models), C is made of 2 x 2 blocks (items), and B
has one pair of entries per cell. Scaling both sides to the identity leaves [[I, W], [W', I]],
which reduces to a system the size of the smaller side.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]

MAX_DIRECT_SIDE = 200  # Past it, conjugate gradients keep the work linear in the cells.


class NotPositiveDefiniteError(ArithmeticError):
    """The quadratic model has no minimum here."""


def solve_arrow_system(
    model: Codes,
    item: Codes,
    diagonal: Floats,
    blocks: tuple[Floats, Floats, Floats],
    cross: tuple[Floats, Floats],
    right: Floats,
) -> Floats:
    """Solve for `right`, ordered as models, items' first unknowns, items' second unknowns.

    `blocks` holds each item's (first-first, first-second, second-second) entries, and `cross` each
    cell's entries against its item's two unknowns. No two cells share both model and item.
    """
    n_models, n_items = len(diagonal), len(blocks[0])
    first, mixed, second = blocks
    if min(diagonal.min(), first.min()) <= 0:
        raise NotPositiveDefiniteError
    tilt = mixed / first
    rest = second - tilt * mixed
    if rest.min() <= 0:
        raise NotPositiveDefiniteError
    model_scale, first_scale, rest_scale = diagonal**-0.5, first**-0.5, rest**-0.5

    by_model = model_scale[model]
    entries = (
        cross[0] * by_model * first_scale[item],
        (cross[1] - tilt[item] * cross[0]) * by_model * rest_scale[item],
    )
    right_first, right_second = right[n_models:-n_items], right[-n_items:]
    for_models = right[:n_models] * model_scale
    for_items = np.concatenate(
        [right_first * first_scale, (right_second - tilt * right_first) * rest_scale]
    )
    solve = _directly if min(n_models, 2 * n_items) <= MAX_DIRECT_SIDE else _iteratively
    models, items = solve(model, item, entries, for_models, for_items)
    seconds = items[n_items:] * rest_scale
    firsts = items[:n_items] * first_scale - tilt * seconds
    return np.concatenate([models * model_scale, firsts, seconds])


def _directly(
    model: Codes, item: Codes, entries: tuple[Floats, Floats], for_models: Floats, for_items: Floats
) -> tuple[Floats, Floats]:
    coupling = np.zeros((len(for_models), len(for_items)))
    places = model * len(for_items) + item
    coupling.ravel()[places] = entries[0]
    coupling.ravel()[places + len(for_items) // 2] = entries[1]
    few_items = len(for_items) <= len(for_models)
    reduced = blas.dsyrk(-1.0, coupling.T, trans=not few_items, lower=True)
    reduced.flat[:: len(reduced) + 1] += 1
    right = for_items - for_models @ coupling if few_items else for_models - coupling @ for_items
    _, solution, failed = lapack.dposv(reduced, right, lower=True, overwrite_a=True)
    if failed:
        raise NotPositiveDefiniteError
    if few_items:
        return for_models - coupling @ solution, solution
    return solution, for_items - solution @ coupling


def _iteratively(
    model: Codes, item: Codes, entries: tuple[Floats, Floats], for_models: Floats, for_items: Floats
) -> tuple[Floats, Floats]:
    from scipy import sparse
    from scipy.sparse.linalg import LinearOperator, cg

    size = len(for_items)
    coupling = sparse.csr_array(
        (np.concatenate(entries), (np.tile(model, 2), np.concatenate([item, item + size // 2]))),
        shape=(len(for_models), size),
    )
    transposed = coupling.T

    def reduce(direction: Floats) -> Floats:
        product: Floats = direction - transposed @ (coupling @ direction)
        if direction @ product < 0:
            raise NotPositiveDefiniteError
        return product

    operator = LinearOperator(shape=(size, size), matvec=reduce, dtype=np.float64)  # type: ignore[call-overload]
    solution, _ = cg(operator, for_items - transposed @ for_models, rtol=1e-4)
    return for_models - coupling @ solution, solution
