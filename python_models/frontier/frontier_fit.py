from typing import Any

from inferdex.estimators.frontier.fit import fit_frontiers
from inferdex.estimators.tables import pack_tables


def model(dbt: Any, session: Any) -> Any:
    frontiers = dbt.ref("frontiers")
    runs = dbt.ref("frontier_fit_runs")
    fit_nodes = dbt.ref("frontier_fit_nodes")
    rate_nodes = dbt.ref("frontier_rate_nodes")
    rate_points = rate_nodes.select("frontier_id, grid, date_step, level_step, years, accuracy")
    return pack_tables(fit_frontiers(frontiers.pl(), runs.pl(), fit_nodes.pl(), rate_points.pl()))
