select
    workload,
    model_a,
    model_b,
    factor,
    usd_per_task,
    abs(usd_per_task) / nullif(sum(abs(usd_per_task)) over pair, 0) as share_of_movement
from {{ ref('cost_attribution_slices') }}
where sliced_by = 'all'
window pair as (partition by workload, model_a, model_b)
