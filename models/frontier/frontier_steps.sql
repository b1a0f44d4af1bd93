-- Each frontier's staircase on each day that it changes. A row holds for the levels from its
-- accuracy down to the next row's: the cheapest run, and the cheapest cost of any other model.
-- Fits of cost cannot use perfect scores, so a frontier that has any is also drawn without them.
with runs as (
    select
        frontier_id,
        run_id,
        model,
        available_from,
        accuracy,
        cost_usd
    from {{ ref('frontier_runs') }}
    where excluded_reason is null
),

-- A run that two models beat matters to neither cost. Trying each against a few strong runs
-- removes most of them, and keeps the next steps from growing as runs times dates.
strong_runs as (
    select *
    from runs
    where accuracy < 1
    qualify
        row_number() over (
            partition by frontier_id, date_trunc('quarter', available_from), floor(accuracy * 20)
            order by cost_usd, run_id
        ) = 1
),

screened as (
    select runs.*
    from runs
    left join strong_runs
        on
            runs.frontier_id = strong_runs.frontier_id
            and runs.available_from >= strong_runs.available_from
            and runs.accuracy <= strong_runs.accuracy
            and runs.cost_usd > strong_runs.cost_usd
    group by all
    having min(strong_runs.model) is not distinct from max(strong_runs.model)
),

-- The rest matter only until the day that a second model beats them.
defeats as (
    select
        screened.run_id,
        min(strong_runs.available_from) as beaten_on
    from screened
    inner join strong_runs
        on
            screened.frontier_id = strong_runs.frontier_id
            and screened.accuracy <= strong_runs.accuracy
            and screened.cost_usd > strong_runs.cost_usd
    group by screened.run_id, strong_runs.model
    qualify row_number() over (partition by screened.run_id order by beaten_on) = 2
),

contenders as (
    select
        screened.*,
        coalesce(defeats.beaten_on, 'infinity') as retired_on
    from screened
    left join defeats on screened.run_id = defeats.run_id
),

staircases as (
    select distinct
        contenders.frontier_id,
        samples.omits_perfect,
        contenders.available_from as changed_on
    from contenders
    inner join {{ ref('frontiers') }} as frontiers on contenders.frontier_id = frontiers.frontier_id
    inner join (values (false), (true)) as samples (omits_perfect)
        on not samples.omits_perfect or frontiers.highest_accuracy = 1
),

descending as (
    select
        staircases.omits_perfect,
        staircases.changed_on,
        contenders.*,
        row_number() over downward as place,
        min(contenders.cost_usd) over (
            downward rows between unbounded preceding and 1 preceding
        ) as cost_to_beat,
        coalesce(contenders.cost_usd < cost_to_beat, true) as is_corner
    from staircases
    inner join contenders
        on
            staircases.frontier_id = contenders.frontier_id
            and staircases.changed_on >= contenders.available_from
            and staircases.changed_on < contenders.retired_on
            and (not staircases.omits_perfect or contenders.accuracy < 1)
    window downward as (
        partition by staircases.frontier_id, staircases.omits_perfect, staircases.changed_on
        order by
            contenders.accuracy desc, contenders.cost_usd asc, contenders.available_from asc,
            contenders.run_id asc
    )
),

held as (
    select
        *,
        last_value(case when is_corner then run_id end ignore nulls) over downward as best_run_id,
        last_value(case when is_corner then model end ignore nulls) over downward as best_model
    from descending
    window downward as (partition by frontier_id, omits_perfect, changed_on order by place)
),

-- When a run meets the holder from another model, the dearer of the two is a runner-up.
challenged as (
    select
        *,
        case
            when model != lag(best_model) over downward then greatest(cost_usd, cost_to_beat)
        end as loser_cost_usd
    from held
    window downward as (partition by frontier_id, omits_perfect, changed_on order by place)
),

levels as (
    select
        frontier_id,
        omits_perfect,
        changed_on,
        accuracy,
        best_run_id as run_id,
        best_model as model,
        least(cost_usd, cost_to_beat) as cost_usd,
        min(loser_cost_usd) over downward as runner_up_cost_usd
    from challenged
    window downward as (partition by frontier_id, omits_perfect, changed_on order by place)
    qualify accuracy is distinct from lead(accuracy) over downward
)

select
    *,
    run_id is distinct from lag(run_id) over downward as is_corner
from levels
window downward as (partition by frontier_id, omits_perfect, changed_on order by accuracy desc)
qualify is_corner or runner_up_cost_usd is distinct from lag(runner_up_cost_usd) over downward
