from typing import Any

from inferdex.estimators.capability.variants import ThetaSettings, fit_theta_variants
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    cells = dbt.ref("score_cells")
    battery = dbt.ref("benchmark_battery")
    reference = dbt.config.meta_get("reference_benchmark")
    squeeze = dbt.config.meta_get("score_squeeze")
    dif_min_group = dbt.config.meta_get("dif_min_group")
    dif_alpha = dbt.config.meta_get("dif_alpha")
    dif_evaluator = dbt.config.meta_get("dif_evaluator")
    draws = dbt.config.meta_get("plausible_value_draws")
    seed = dbt.config.meta_get("seed")
    settings = ThetaSettings(
        reference=reference,
        squeeze=float(squeeze),
        dif_min_group=int(dif_min_group),
        dif_alpha=float(dif_alpha),
        dif_evaluator=dif_evaluator,
        draws=int(draws),
        seed=int(seed),
    )
    public = cells.pl().filter(scope="public")
    return pack_tables(fit_theta_variants(public, battery.pl(), settings))
