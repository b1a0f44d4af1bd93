with steps as (
    select
        frontier_id,
        changed_on,
        accuracy,
        coalesce(lead(accuracy) over downward, -1) as above_accuracy,
        model,
        ln(cost_usd) as log_cost,
        ln(runner_up_cost_usd) as runner_up_log_cost
    from {{ ref('frontier_steps') }}
    where not omits_perfect
    window downward as (partition by frontier_id, changed_on order by accuracy desc)
),

-- Between two staircases, the levels that share a step in both change alike.
moves as (
    select
        dates.frontier_id,
        dates.date_step,
        least(at_start.accuracy, at_end.accuracy) as accuracy,
        at_end.log_cost - at_start.log_cost as log_change,
        at_start.model as start_model,
        at_end.model as end_model,
        at_start.runner_up_log_cost - at_start.log_cost as start_lead,
        at_end.runner_up_log_cost - at_end.log_cost as end_lead,
        greatest(at_start.above_accuracy, at_end.above_accuracy) as above_accuracy
    from {{ ref('frontier_dates') }} as dates
    inner join steps as at_start
        on dates.frontier_id = at_start.frontier_id and dates.start_staircase = at_start.changed_on
    inner join steps as at_end
        on
            dates.frontier_id = at_end.frontier_id
            and dates.end_staircase = at_end.changed_on
            and at_start.accuracy > at_end.above_accuracy
            and at_start.above_accuracy < at_end.accuracy
    where not dates.is_interior
),

counted_moves as (
    select
        moves.*,
        nodes.grid,
        nodes.is_default,
        count(*) as n_levels
    from {{ ref('frontier_rate_nodes') }} as nodes
    inner join moves
        on
            nodes.frontier_id = moves.frontier_id
            and nodes.date_step = moves.date_step
            and {{ reachable('nodes.accuracy') }} <= moves.accuracy
            and {{ reachable('nodes.accuracy') }} > moves.above_accuracy
    group by all
),

-- Only a model that holds a level at some time can change the rate by its absence.
holders as (
    select distinct
        frontier_id,
        unnest([start_model, end_model]) as model
    from counted_moves
    where is_default
),

variant_moves as (
    select
        frontier_id,
        date_step,
        unnest(case when is_default then ['default', 'grid'] else ['grid'] end) as variant_kind,
        grid as variant,
        n_levels,
        log_change
    from counted_moves
    union all
    select
        moves.frontier_id,
        moves.date_step,
        'left_out' as variant_kind,
        holders.model as variant,
        moves.n_levels,
        -- Null where no other model had reached the level.
        moves.log_change
        + case when moves.end_model = holders.model then moves.end_lead else 0 end
        - case when moves.start_model = holders.model then moves.start_lead else 0 end as log_change
    from counted_moves as moves
    inner join holders on moves.frontier_id = holders.frontier_id
    where moves.is_default
),

summed as (
    select
        frontier_id,
        date_step,
        variant_kind,
        variant,
        cast(sum(n_levels) as bigint) as total_levels,
        -- A decimal sum does not depend on the order of its terms.
        cast(sum(cast(n_levels * log_change as decimal(18, 12))) as double) as total_log_change
    from variant_moves
    where log_change is not null
    group by frontier_id, date_step, variant_kind, variant
)

select
    {{ frontier_name('frontiers') }},
    summed.variant_kind,
    summed.variant,
    dates.start_date,
    dates.end_date,
    summed.total_levels as n_levels,
    summed.total_log_change / summed.total_levels / {{ var('frontier_horizon_years') }} as rate
from summed
inner join {{ ref('frontier_dates') }} as dates
    on summed.frontier_id = dates.frontier_id and summed.date_step = dates.date_step
inner join {{ ref('frontiers') }} as frontiers on summed.frontier_id = frontiers.frontier_id
where not dates.is_interior
