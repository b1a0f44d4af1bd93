from typing import Any

from inferdex.estimators.tables import pack_tables
from inferdex.estimators.workloads.summaries import summarise_configurations


def model(dbt: Any, session: Any) -> Any:
    samples = dbt.ref("cost_samples")
    draws = dbt.config.meta_get("workload_bootstrap_draws")
    seed = dbt.config.meta_get("seed")
    return pack_tables(summarise_configurations(samples.pl(), draws=int(draws), seed=int(seed)))
