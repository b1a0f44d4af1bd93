-- Round levels: each 5% of accuracy, or each half unit of theta.
with levels as (
    select
        frontiers.frontier_id,
        case when {{ is_theta('frontiers') }} then (steps.step - 10) / 2 else steps.step / 20 end
            as level,
        case when {{ is_theta('frontiers') }} then {{ from_log_odds('level') }} else level end
            as accuracy
    from {{ ref('frontiers') }} as frontiers
    cross join generate_series(1, 20) as steps (step)
),

holders as (
    select
        levels.*,
        steps.changed_on,
        arg_min(steps.run_id, steps.accuracy) as run_id,
        min(steps.cost_usd) as cost_usd
    from levels
    inner join {{ ref('frontier_steps') }} as steps
        on
            levels.frontier_id = steps.frontier_id
            and {{ reachable('levels.accuracy') }} <= steps.accuracy
    where not steps.omits_perfect
    group by all
),

-- A run that only equals the record does not take it.
records as (
    select *
    from holders
    qualify
        cost_usd is distinct from
        lag(cost_usd) over (partition by frontier_id, level order by changed_on)
)

select
    {{ frontier_name('runs') }},
    records.level,
    records.changed_on as valid_from,
    lead(records.changed_on) over timeline as valid_to,
    runs.run_id,
    runs.model,
    runs.effort,
    runs.budget_tokens,
    runs.provider,
    runs.score,
    runs.cost_usd,
    first(runs.cost_usd) over timeline / runs.cost_usd as times_cheaper_than_first
from records
inner join {{ ref('frontier_runs') }} as runs on records.run_id = runs.run_id
window timeline as (partition by records.frontier_id, records.level order by records.changed_on)
order by records.frontier_id, records.level, records.changed_on
