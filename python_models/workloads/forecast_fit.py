from typing import Any

from inferdex.estimators.tables import pack_tables
from inferdex.estimators.workloads.forecast import forecast_costs


def model(dbt: Any, session: Any) -> Any:
    trials = dbt.ref("task_costs")
    seed = dbt.config.meta_get("seed")
    costs = trials.select("workload, configuration, task, cost_usd::double as cost_usd")
    return pack_tables(forecast_costs(costs.pl(), seed=int(seed)))
