{{ config(materialized='view') }}

select
    means.workload,
    means.configuration,
    means.cost_usd,
    means.cost_variance,
    means.score,
    1::bigint as units
from {{ ref('task_means') }} as means
inner join {{ ref('workload_tasks') }} as tasks
    on means.workload = tasks.workload and means.task = tasks.task
inner join {{ ref('configuration_coverage') }} as coverage
    on means.workload = coverage.workload and means.configuration = coverage.configuration
where
    (tasks.is_common or coverage.unranked_reason is not null)
    and (means.cost_usd is not null or coverage.priced_tasks = 0)
union all
select
    coverage.workload,
    coverage.configuration,
    groups.cost_usd / groups.requests as cost_usd,
    0 as cost_variance,
    groups.score,
    groups.requests as units
from {{ ref('request_groups') }} as groups
inner join {{ ref('configuration_coverage') }} as coverage
    on {{ same_configuration('groups', 'coverage') }}
where coverage.unit = 'request' and (groups.cost_usd is not null or not coverage.has_cost)
