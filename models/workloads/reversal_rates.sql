with verdicts as (
    select
        workload,
        null::double as quantile,
        cost_ratio,
        reversed,
        p_reversed
    from {{ ref('reversals') }}
    union all
    select
        workload,
        quantile,
        cost_ratio,
        reversed,
        null as p_reversed
    from {{ ref('quantile_reversals') }}
)

select
    workload,
    coalesce('p' || round(100 * quantile)::int, 'mean') as statistic,
    quantile,
    count(*) as pairs,
    count(*) filter (reversed) as reversed_pairs,
    reversed_pairs / pairs as reversal_rate,
    if(count(p_reversed) > 0, count(*) filter (reversed and p_reversed >= 0.975), null)
        as sure_reversed_pairs,
    median(cost_ratio) filter (reversed) as median_reversed_ratio,
    max(cost_ratio) filter (reversed) as max_reversed_ratio
from verdicts
group by grouping sets ((workload, quantile), (quantile))
