-- Both empirical frontiers on grids: the cheapest cost at each accuracy, and the best accuracy
-- within each cost. One grid is for fitting; a coarser, monthly one is for charts.
{% set chart_levels = 30 %}

with chart_days as (
    {{ frontier_chart_days(ref('frontiers'), 1) }}
),

columns as (
    select
        frontier_id,
        false as is_for_charts,
        case when is_interior then 'cost' else 'accuracy' end as side,
        years,
        start_date as day,
        {{ var('frontier_grid_levels') }} as n_levels
    from {{ ref('frontier_dates') }}
    union all
    select
        frontiers.frontier_id,
        true as is_for_charts,
        sides.side,
        {{ frontier_years('days.day') }} as years,
        days.day,
        {{ chart_levels }} as n_levels
    from {{ ref('frontiers') }} as frontiers
    inner join chart_days as days on frontiers.frontier_id = days.frontier_id
    cross join (values ('cost'), ('accuracy')) as sides (side)
    where frontiers.reason is null and frontiers.interior_first_date is not null
),

corners as (
    select
        frontier_id,
        changed_on,
        accuracy,
        cost_usd
    from {{ ref('frontier_steps') }}
    where is_corner and not omits_perfect
),

staircase_days as (
    select distinct
        frontier_id,
        changed_on
    from corners
),

numbered as (
    select
        columns.* exclude (columns.n_levels),
        staircase_days.changed_on,
        unnest(range(columns.n_levels)) as level_step,
        level_step / (columns.n_levels - 1) as share
    from columns
    asof inner join staircase_days
        on
            columns.frontier_id = staircase_days.frontier_id
            and columns.day >= staircase_days.changed_on
),

cost_nodes as (
    select
        numbered.*,
        frontiers.highest_accuracy = 1 as omits_perfect,
        {{ level_between(
            'frontiers.lowest_accuracy', 'frontiers.interior_highest_accuracy', 'numbered.share',
            "frontiers.default_grid = 'logit_clipped'"
        ) }} as accuracy
    from numbered
    inner join {{ ref('frontiers') }} as frontiers on numbered.frontier_id = frontiers.frontier_id
    where numbered.side = 'cost'
),

accuracy_nodes as (
    select
        numbered.*,
        frontiers.lowest_cost_usd
        * pow(frontiers.highest_cost_usd / frontiers.lowest_cost_usd, numbered.share) as cost_usd,
        cost_usd * (1 + 1e-9) as affordable_usd
    from numbered
    inner join {{ ref('frontiers') }} as frontiers on numbered.frontier_id = frontiers.frontier_id
    where numbered.side = 'accuracy'
),

nodes as (
    select
        cost_nodes.* exclude (cost_nodes.omits_perfect),
        steps.cost_usd,
        steps.model,
        steps.runner_up_cost_usd
    from cost_nodes
    asof left join {{ ref('frontier_steps') }} as steps
        on
            cost_nodes.frontier_id = steps.frontier_id
            and cost_nodes.omits_perfect = steps.omits_perfect
            and cost_nodes.changed_on = steps.changed_on
            and {{ reachable('cost_nodes.accuracy') }} <= steps.accuracy
    union all by name
    select
        accuracy_nodes.* exclude (accuracy_nodes.affordable_usd),
        corners.accuracy
    from accuracy_nodes
    asof left join corners
        on
            accuracy_nodes.frontier_id = corners.frontier_id
            and accuracy_nodes.changed_on = corners.changed_on
            and accuracy_nodes.affordable_usd >= corners.cost_usd
)

select * exclude (changed_on, share)
from nodes
where is_for_charts or (accuracy is not null and cost_usd is not null)
