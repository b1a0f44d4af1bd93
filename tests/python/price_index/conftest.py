from datetime import date

import numpy as np
import polars as pl
import pytest

from inferdex.estimators.price_index.cells import tabulate
from inferdex.estimators.price_index.fit import fit_spec
from inferdex.estimators.price_index.resampling import Resamples
from inferdex.estimators.price_index.spec import Spec


@pytest.fixture(scope="session")
def fit():
    def fitted(rows, correction="none", plausible=None, *, seed=1, draws=200, **settings):
        cells = tabulate(rows, correction, plausible)
        counts = Resamples(cells.endpoints, draws=draws, seed=seed).counts(cells.endpoints)
        return fit_spec(cells, Spec(**settings), counts)

    return fitted


@pytest.fixture(scope="session")
def simulated():
    """A market with entry, exit and two efforts a model, whose prices fall 0.8 a year."""
    random = np.random.default_rng(3)
    rows = []
    for model in range(150):
        start, level = random.integers(-8, 18), random.normal(0, 0.3)
        quality = start / 10 + random.normal()
        for month in range(max(start, 0), min(start + 16, 20)):
            log_price = quality - 0.8 * month / 12 + level + random.normal(0, 0.05)
            rows += [
                {"month": date(2025 + month // 12, month % 12 + 1, 1), "endpoint": f"e{model}"}
                | {"provider": f"p{model % 7}", "model_id": f"e{model}{effort}", "se": 0.1}
                | {"quality": quality + effort, "price": np.exp(log_price), "weight": 0.5}
                for effort in (-0.1, 0.1)
            ]
    return pl.DataFrame(rows)
