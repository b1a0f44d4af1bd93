"""Which models of a board the votes can rate, and why the others cannot be."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from inferdex.estimators.capability.arrow_system import Codes, Floats
from inferdex.estimators.capability.latent_trait import Mask

DISCONNECTED = "the votes fall into disconnected groups, and it is in none that holds most models"
UNDEFEATED = "it is undefeated, so its rating has no upper bound"
WINLESS = "it has never won or tied, so its rating has no lower bound"
ONE_SIDED = "every chain of votes between it and the other models runs one way"
ONLY_TIES = "all of its votes are ties"


class Support(NamedTuple):
    is_fitted: Mask
    group: Codes  # Models that votes connect share a number, from 1.
    reason: list[str | None]


def find_support(a: Codes, b: Codes, a_share: Floats, n_models: int) -> Support:
    """Ratings are finite only among models that each beat or tie one another through some chain.

    `a_share` is 1, 1/2 or 0 for each pairing of `a` with `b`.
    """
    winners = np.concatenate([a[a_share > 0], b[a_share < 1]])
    losers = np.concatenate([b[a_share > 0], a[a_share < 1]])
    graph = sparse.csr_array((np.ones(len(winners)), (winners, losers)), shape=(n_models, n_models))
    group = connected_components(graph, connection="weak")[1].astype(np.intp)
    cycle = connected_components(graph, connection="strong")[1]
    in_main = np.bincount(group)[group] * 2 > n_models
    sizes = np.bincount(cycle, in_main)
    is_clear = sizes.max() >= 2 and (sizes == sizes.max()).sum() == 1
    is_fitted = (cycle == sizes.argmax()) & is_clear
    decisive = is_fitted[a] & is_fitted[b] & (a_share != 0.5)

    def among(*codes: Codes) -> Mask:
        return np.bincount(np.concatenate(codes), minlength=n_models) > 0

    causes = {
        DISCONNECTED: ~in_main,
        UNDEFEATED: ~among(losers),
        WINLESS: ~among(winners),
        ONE_SIDED: ~is_fitted,
        ONLY_TIES: ~among(a[decisive], b[decisive]),
    }
    reason = [next((c for c, has in causes.items() if has[m]), None) for m in range(n_models)]
    return Support(is_fitted, group + 1, reason)
