-- How does each model's rank by listed price differ from its rank by what my tasks cost?
select
    workload,
    configuration,
    listed_usd_per_mtok,
    listed_rank,
    actual_rank,
    cost_usd as usd_per_task,
    units as tasks
from {{ ref('workload_costs') }}
where actual_rank is not null
order by workload, actual_rank, configuration
