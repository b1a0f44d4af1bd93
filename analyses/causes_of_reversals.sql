-- Where a model listed cheaper costs me more, which factors are to blame?
select
    reversals.workload,
    parts.factor,
    count(*) as reversed_pairs,
    sum(parts.usd_per_task) as usd_per_task,
    sum(parts.usd_per_task) / sum(sum(parts.usd_per_task)) over workloads as share_of_gap
from {{ ref('reversals') }} as reversals
inner join {{ ref('cost_attribution') }} as parts
    on
        reversals.workload = parts.workload
        and reversals.cheaper_listed = parts.model_a
        and reversals.dearer_listed = parts.model_b
where reversals.reversed
group by reversals.workload, parts.factor
window workloads as (partition by reversals.workload)
order by reversals.workload asc, share_of_gap desc
