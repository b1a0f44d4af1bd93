{{ config(materialized='view') }}

-- The points of the four rate grids: midpoints in accuracy or in its logit, either clipped to the
-- best accuracy of the day or scaled to fit under it.
with grids (grid, in_logits, is_scaled) as (
    values
        ('accuracy_clipped', false, false),
        ('accuracy_scaled', false, true),
        ('logit_clipped', true, false),
        ('logit_scaled', true, true)
),

columns as (
    select
        dates.*,
        grids.grid,
        grids.in_logits,
        grids.grid = frontiers.default_grid as is_default,
        frontiers.lowest_accuracy,
        least(
            case when grids.is_scaled then dates.best_accuracy else frontiers.highest_accuracy end,
            case when grids.in_logits then frontiers.interior_highest_accuracy end
        ) as top_accuracy
    from {{ ref('frontier_dates') }} as dates
    inner join {{ ref('frontiers') }} as frontiers on dates.frontier_id = frontiers.frontier_id
    inner join grids on not grids.in_logits or frontiers.interior_highest_accuracy is not null
    where not dates.is_interior and dates.best_accuracy > 0
),

levels as (
    select
        range as level_step,
        (range + 0.5) / {{ var('frontier_grid_levels') }} as share
    from range({{ var('frontier_grid_levels') }})
),

nodes as (
    select
        columns.*,
        levels.level_step,
        {{ level_between(
            'columns.lowest_accuracy', 'columns.top_accuracy', 'levels.share', 'columns.in_logits'
        ) }} as accuracy
    from columns
    cross join levels
)

select *
from nodes
where best_accuracy >= {{ reachable('accuracy') }}
