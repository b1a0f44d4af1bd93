-- The dates of each frontier's grids, with the staircases in force then and one horizon later.
-- Fits of cost use only accuracies strictly between 0 and 1, so their grid has its own span.
with spans as (
    select
        frontier_id,
        false as is_interior,
        {{ frontier_years('first_date') }} as first_years,
        {{ frontier_years('last_date') }} as last_years
    from {{ ref('frontiers') }}
    where reason is null
    union all
    select
        frontier_id,
        true as is_interior,
        {{ frontier_years('interior_first_date') }} as first_years,
        {{ frontier_years('interior_last_date') }} as last_years
    from {{ ref('frontiers') }}
    where reason is null
),

numbered as (
    select
        *,
        greatest(1, cast(
            {{ var('frontier_grid_dates_per_year') }} * (last_years - first_years) as integer
        )) as last_step,
        unnest(range(last_step + 1)) as date_step
    from spans
    where first_years <= last_years
),

dated as (
    select
        frontier_id,
        is_interior,
        date_step,
        first_years + (last_years - first_years) * date_step / last_step as years,
        {{ frontier_day('years') }} as start_date,
        case
            when years + {{ var('frontier_horizon_years') }} <= last_years + 1e-12
                then {{ frontier_day('years + ' ~ var('frontier_horizon_years')) }}
        end as end_date
    from numbered
),

staircases as (
    select
        frontier_id,
        changed_on,
        max(accuracy) as best_accuracy
    from {{ ref('frontier_steps') }}
    group by frontier_id, changed_on
)

select
    dated.*,
    at_start.changed_on as start_staircase,
    at_start.best_accuracy,
    at_end.changed_on as end_staircase
from dated
asof left join staircases as at_start
    on dated.frontier_id = at_start.frontier_id and dated.start_date >= at_start.changed_on
asof left join staircases as at_end
    on dated.frontier_id = at_end.frontier_id and dated.end_date >= at_end.changed_on
