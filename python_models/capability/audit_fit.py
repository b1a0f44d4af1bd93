from typing import Any

from inferdex.estimators.capability.audit import audit_theta
from inferdex.estimators.capability.frames import unpack_tables
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    cells = dbt.ref("score_cells")
    theta_fit = dbt.ref("theta_fit")
    squeeze = dbt.config.meta_get("score_squeeze")
    draws = dbt.config.meta_get("capability_bootstrap_draws")
    seed = dbt.config.meta_get("seed")
    tables = audit_theta(
        cells.pl().filter(scope="public"),
        unpack_tables(theta_fit.pl()),
        squeeze=float(squeeze),
        draws=int(draws),
        seed=int(seed),
    )
    return pack_tables(tables)
