with corner_days as (
    select
        frontier_id,
        run_id,
        max(changed_on) as last_held_on
    from {{ ref('frontier_steps') }}
    where is_corner and not omits_perfect
    group by frontier_id, run_id
),

changes as (
    select distinct
        frontier_id,
        changed_on
    from {{ ref('frontier_steps') }}
)

select
    {{ frontier_name('runs') }},
    runs.run_id,
    runs.model,
    runs.effort,
    runs.budget_tokens,
    runs.provider,
    runs.score,
    runs.accuracy,
    runs.cost_usd,
    runs.available_from as valid_from,
    changes.changed_on as valid_to
from corner_days
asof left join changes
    on
        corner_days.frontier_id = changes.frontier_id
        and corner_days.last_held_on < changes.changed_on
inner join {{ ref('frontier_runs') }} as runs on corner_days.run_id = runs.run_id
order by runs.frontier_id, runs.available_from, runs.accuracy
