-- At the mean, in every slice and at each quantile, a pair's factors add up to its gap in cost.
with profiles as ({{ unpack(ref('pair_fit'), 'profiles') }}),

attributed as (
    select
        workload,
        model_a,
        model_b,
        slice,
        sum(usd_per_task) as usd,
        sum(abs(usd_per_task)) as movement_usd
    from {{ ref('cost_attribution_slices') }}
    group by workload, model_a, model_b, slice
)

select
    profiles.workload,
    profiles.model_a,
    profiles.model_b,
    profiles.slice,
    profiles.cost_usd_a - profiles.cost_usd_b as gap_usd,
    attributed.usd as attributed_usd
from profiles
left join attributed
    on
        profiles.workload = attributed.workload
        and profiles.model_a = attributed.model_a
        and profiles.model_b = attributed.model_b
        and profiles.slice = attributed.slice
where
    abs(gap_usd - coalesce(attributed.usd, 0)) > 1e-11
    + 1e-12 * (profiles.cost_usd_a + profiles.cost_usd_b + coalesce(attributed.movement_usd, 0))
