with scores as ({{ unpack(ref('forecast_fit'), 'scores') }}),

workloads as (
    select distinct workload from {{ ref('configurations') }}
)

select
    workloads.workload,
    coalesce(scores.method, 'factor_model') as method,
    scores.trials,
    scores.coverage_90,
    scores.coverage_50,
    scores.pinball_log,
    scores.pinball_usd,
    1 - scores.pinball_log / nullif(
        max(scores.pinball_log) filter (scores.method = 'two_way')
            over (partition by workloads.workload),
        0
    ) as gain_over_two_way,
    if(scores.method is null, 'too few tasks that two configurations both ran', null) as reason
from workloads
left join scores on workloads.workload = scores.workload
