{{ config(materialized='view') }}

select
    means.*,
    coverage.position,
    tasks.difficulty
from {{ ref('task_means') }} as means
inner join {{ ref('workload_tasks') }} as tasks
    on means.workload = tasks.workload and means.task = tasks.task
inner join {{ ref('configuration_coverage') }} as coverage
    on means.workload = coverage.workload and means.configuration = coverage.configuration
where means.cost_usd is not null and tasks.runners > 1
