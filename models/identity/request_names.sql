-- One row per logged name, provider, tier, workload and month.
select
    source,
    provider,
    model as name,
    service_tier,
    workload,
    is_example,
    date_trunc('month', timestamp) as month,
    max(timestamp) as last_at
from {{ ref('stg_requests') }}
group by all
