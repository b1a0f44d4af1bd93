{{ config(materialized='view') }}

-- The runs that the fits use, marked where they are a corner that an envelope must clear.
with corners as (
    select
        run_id,
        bool_or(not omits_perfect) as is_corner,
        bool_or(omits_perfect) as is_corner_without_perfect
    from {{ ref('frontier_steps') }}
    where is_corner
    group by run_id
)

select
    runs.frontier_id,
    runs.model,
    runs.effort,
    {{ frontier_years('runs.available_from') }} as years,
    runs.accuracy,
    runs.cost_usd,
    runs.n_samples,
    coalesce(corners.is_corner, false) as is_accuracy_corner,
    is_accuracy_corner or coalesce(corners.is_corner_without_perfect, false) as is_cost_corner
from {{ ref('frontier_runs') }} as runs
inner join {{ ref('frontiers') }} as frontiers on runs.frontier_id = frontiers.frontier_id
left join corners on runs.run_id = corners.run_id
where runs.excluded_reason is null and runs.available_from <= frontiers.last_date
