with common as (
    select
        workload,
        count(*) filter (is_common) as tasks,
        max(runners) as most_runners
    from {{ ref('workload_tasks') }}
    group by workload
),

ran as (
    select
        means.workload,
        means.configuration,
        count(*) as all_tasks,
        count(means.cost_usd) as priced_tasks,
        count(means.cost_usd) filter (tasks.is_common) as common_tasks
    from {{ ref('task_means') }} as means
    inner join {{ ref('workload_tasks') }} as tasks
        on means.workload = tasks.workload and means.task = tasks.task
    group by means.workload, means.configuration
),

priced as (
    select
        configurations.workload,
        configurations.configuration,
        count(groups.cost_usd) > 0 as has_cost,
        min(groups.unpriced_reason) as unpriced_reason
    from {{ ref('request_groups') }} as groups
    inner join {{ ref('configurations') }} as configurations
        on {{ same_configuration('groups', 'configurations') }}
    group by configurations.workload, configurations.configuration
)

select
    configurations.*,
    priced.has_cost,
    coalesce(ran.all_tasks, 0) as all_tasks,
    coalesce(ran.priced_tasks, 0) as priced_tasks,
    -- Model A of a pair is the one listed cheaper.
    row_number() over (
        partition by configurations.workload
        order by configurations.listed_usd_per_mtok asc nulls last, configurations.configuration asc
    ) as position,
    case
        when not priced.has_cost then priced.unpriced_reason
        when configurations.unit = 'request' then 'the log has no task ids'
        when coalesce(ran.priced_tasks, 0) = 0 then 'none of its tasks has a cost'
        when
            common.most_runners = 1
            and count(*) filter (ran.priced_tasks > 0) over (partition by ran.workload) > 1
            then 'it shares no task with another configuration'
        when ran.common_tasks < greatest({{ var('min_task_coverage') }} * common.tasks, 1)
            then format('it has a cost for {} of {} common tasks', ran.common_tasks, common.tasks)
    end as unranked_reason
from {{ ref('configurations') }} as configurations
inner join priced
    on
        configurations.workload = priced.workload
        and configurations.configuration = priced.configuration
left join ran
    on configurations.workload = ran.workload and configurations.configuration = ran.configuration
left join common on configurations.workload = common.workload
