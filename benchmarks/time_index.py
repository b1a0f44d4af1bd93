"""The index's bootstrap beside refitting, and the multilateral indices beside PriceIndexCalc."""

from collections.abc import Iterator
from datetime import date
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np
import polars as pl

from benchmarks.harness import Measurement, Size, require_agreement, timed, timed_peer
from inferdex.estimators.price_index.cells import tabulate
from inferdex.estimators.price_index.fit import fit_spec
from inferdex.estimators.price_index.resampling import Resamples
from inferdex.estimators.price_index.series import Series
from inferdex.estimators.price_index.spec import Spec, Splice

ON_SALE = {"small": 200, "large": 2000}
MONTHS, LIFE = 31, 20
DRAWS, PEER_DRAWS = 4000, 10


def simulated_sample(on_sale: int, n_months: int = MONTHS) -> pl.DataFrame:
    """Each month a twentieth of the endpoints is replaced by better ones."""
    random = np.random.default_rng(on_sale)
    month, place = np.divmod(np.arange(n_months * on_sale), on_sale)
    endpoint = place + month * (on_sale // LIFE)
    n = endpoint.max() + 1
    quality = (random.normal(size=n) + np.arange(n) / on_sale)[endpoint]
    noise = random.normal(size=n)[endpoint] + random.normal(0, 0.1, len(month))
    return pl.DataFrame(
        {
            "month": [date(2024 + m // 12, m % 12 + 1, 1) for m in month.tolist()],
            "endpoint": endpoint,
            "quality": quality,
            "price": np.exp(quality - 0.8 * month / 12 + noise),
            "weight": 1.0,
        }
    )


def fitted(rows: pl.DataFrame, spec: Spec, draws: int) -> tuple[dict[str, Series], np.ndarray]:
    cells = tabulate(rows)
    counts = Resamples(cells.endpoints, draws=draws, seed=0).counts(cells.endpoints)
    return fit_spec(cells, spec, counts).series, counts


def measure(size: Size, scratch: Path) -> Iterator[Measurement]:
    rows, path = simulated_sample(ON_SALE[size]), scratch / "sample.parquet"
    rows.write_parquet(path)
    described = f"{ON_SALE[size]:,} simulated endpoints by {MONTHS} months"
    ours = timed(lambda: fitted(rows, Spec(), DRAWS))
    series, counts = ours.result
    np.save(scratch / "counts.npy", counts[:, :PEER_DRAWS])
    for library in ("statsmodels", "pyfixest"):
        theirs = timed_peer("index_refits.py", path, scratch / "counts.npy", library)
        draws = series["rolling"].rate().draws[:PEER_DRAWS]
        require_agreement(np.allclose(draws, theirs.result, atol=1e-6), "the resampled rates")
        yield Measurement(
            f"Index with {DRAWS:,} resamples",
            "python",
            described,
            ours.seconds,
            f"refitting with {library}",
            theirs.seconds * DRAWS / PEER_DRAWS,
            times_faster=1000,
            note=f"The peer's time is scaled up from {PEER_DRAWS} resamples.",
        )

    def multilateral() -> dict[str, np.ndarray]:
        specs = [Spec(splice=splice, all_estimators=True) for splice in get_args(Splice)]
        fits = [(spec.splice, fitted(rows, spec, 1)[0]) for spec in specs]
        return {
            f"{name} {splice}": series[name].movements[1:].cumsum()[12:]
            for (splice, series), name in product(fits, ["geks_jevons", "time_product_dummy"])
        }

    if size == "large":  # PriceIndexCalc inverts a matrix of every product, and fails here.
        return
    levels, theirs = timed(multilateral), timed_peer("price_index_calc.py", path)
    for name, values in levels.result.items():
        require_agreement(np.allclose(values, theirs.result[name], atol=1e-6), name)
    yield Measurement(
        "GEKS-Jevons and time-product dummy, four splices",
        "python",
        described,
        levels.seconds,
        "PriceIndexCalc",
        theirs.seconds,
        times_faster=10,
    )
