-- On the day that a run appears, some corner must be at least as good and no dearer.
select runs.run_id
from {{ ref('frontier_runs') }} as runs
anti join {{ ref('frontier_corners') }} as corners
    on
        ({{ frontier_name('runs') }}) = ({{ frontier_name('corners') }})
        and runs.available_from >= corners.valid_from
        and runs.available_from < coalesce(corners.valid_to, 'infinity')
        and runs.accuracy <= corners.accuracy
        and runs.cost_usd >= corners.cost_usd
where runs.excluded_reason is null
