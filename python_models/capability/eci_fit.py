from typing import Any

from inferdex.estimators.capability.eci import EciSettings, domains_of, fit_eci
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    relation = dbt.ref("eci_cells")
    reference = dbt.config.meta_get("eci_reference_benchmark")
    domain_min_benchmarks = dbt.config.meta_get("eci_domain_min_benchmarks")
    draws = dbt.config.meta_get("capability_bootstrap_draws")
    seed = dbt.config.meta_get("seed")
    cells = relation.pl()
    settings = EciSettings(
        low_anchor=cells.filter("is_low_anchor")["model"].min(),
        high_anchor=cells.filter("is_high_anchor")["model"].min(),
        reference=reference,
        draws=int(draws),
        seed=int(seed),
        domains=domains_of(cells),
        domain_min_benchmarks=int(domain_min_benchmarks),
    )
    return pack_tables(fit_eci(cells, settings))
