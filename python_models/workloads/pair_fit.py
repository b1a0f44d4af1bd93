from typing import Any

from inferdex.estimators.tables import pack_tables
from inferdex.estimators.workloads.pairs import compare_pairs


def model(dbt: Any, session: Any) -> Any:
    task_means = dbt.ref("shared_task_means")
    draws = dbt.config.meta_get("workload_bootstrap_draws")
    seed = dbt.config.meta_get("seed")
    correct_score = dbt.config.meta_get("correct_score")
    tail_quantile = dbt.config.meta_get("tail_quantile")
    tables = compare_pairs(
        task_means.pl(),
        draws=int(draws),
        seed=int(seed),
        correct_score=float(correct_score),
        attributed_quantiles=(0.5, float(tail_quantile)),
    )
    return pack_tables(tables)
