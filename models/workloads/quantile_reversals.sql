with quantiles as ({{ unpack(ref('pair_fit'), 'quantiles') }})

select
    reversals.workload,
    reversals.cheaper_listed,
    reversals.dearer_listed,
    quantiles.quantile,
    {{ usd('quantiles.cost_usd_a') }} as cheaper_listed_usd,
    {{ usd('quantiles.cost_usd_b') }} as dearer_listed_usd,
    cheaper_listed_usd / nullif(dearer_listed_usd, 0) as cost_ratio,
    cheaper_listed_usd > dearer_listed_usd as reversed
from {{ ref('reversals') }} as reversals
inner join quantiles
    on
        reversals.workload = quantiles.workload
        and reversals.cheaper_listed = quantiles.model_a
        and reversals.dearer_listed = quantiles.model_b
