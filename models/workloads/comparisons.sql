with intervals as ({{ unpack(ref('pair_fit'), 'intervals') }}),

profiles as ({{ unpack(ref('pair_fit'), 'profiles') }})

select
    a.workload,
    a.configuration as model_a,
    b.configuration as model_b,
    a.listed_usd_per_mtok as listed_usd_per_mtok_a,
    b.listed_usd_per_mtok as listed_usd_per_mtok_b,
    coalesce(profiles.tasks, 0)::bigint as shared_tasks,
    a.all_tasks - shared_tasks as dropped_tasks_a,
    b.all_tasks - shared_tasks as dropped_tasks_b,
    {{ usd('profiles.cost_usd_a') }} as cost_usd_a,
    {{ usd('profiles.cost_usd_b') }} as cost_usd_b,
    profiles.cost_usd_a / nullif(profiles.cost_usd_b, 0) as cost_ratio,
    intervals.cost_ratio_low,
    intervals.cost_ratio_high,
    intervals.p_a_dearer,
    intervals.p_a_cheaper,
    intervals.accuracy_a,
    intervals.accuracy_b,
    intervals.accuracy_gap_low,
    intervals.accuracy_gap_high,
    case
        when not a.has_cost then a.configuration || ' has no cost: ' || a.unranked_reason
        when not b.has_cost then b.configuration || ' has no cost: ' || b.unranked_reason
        when 'request' in (a.unit, b.unit) then 'the log has no task ids'
        when shared_tasks = 0 then 'they share no task that has a cost'
        when intervals.p_a_dearer is null then 'too few shared tasks for an interval'
    end as reason
from {{ ref('configuration_coverage') }} as a
inner join {{ ref('configuration_coverage') }} as b
    on a.workload = b.workload and a.position < b.position
left join profiles
    on
        a.workload = profiles.workload
        and a.configuration = profiles.model_a
        and b.configuration = profiles.model_b
        and profiles.sliced_by = 'all'
left join intervals
    on
        a.workload = intervals.workload
        and a.configuration = intervals.model_a
        and b.configuration = intervals.model_b
