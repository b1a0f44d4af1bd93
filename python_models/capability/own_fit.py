from typing import Any

from inferdex.estimators.capability.frames import unpack_tables
from inferdex.estimators.capability.own import score_own
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    cells = dbt.ref("own_cells")
    theta_fit = dbt.ref("theta_fit")
    eci_fit = dbt.ref("eci_fit")
    squeeze = dbt.config.meta_get("score_squeeze")
    eci_min_benchmarks = dbt.config.meta_get("eci_min_benchmarks")
    draws = dbt.config.meta_get("capability_bootstrap_draws")
    seed = dbt.config.meta_get("seed")
    tables = score_own(
        cells.pl(),
        unpack_tables(theta_fit.pl()),
        unpack_tables(eci_fit.pl()),
        squeeze=float(squeeze),
        eci_min_benchmarks=int(eci_min_benchmarks),
        draws=int(draws),
        seed=int(seed),
    )
    return pack_tables(tables)
