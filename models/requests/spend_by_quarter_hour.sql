{{ config(tags=['portable']) }}

-- Every time zone's midnight falls on a quarter hour, so any zone's days are sums of these rows.
with requests as (
    select
        *,
        date_trunc('hour', timestamp) + floor(minute(timestamp) / 15) * interval '15' minute
            as starts_at
    from {{ ref('request_costs') }}
)

select
    starts_at,
    workload,
    provider,
    model,
    effort,
    label,
    is_example,
    unpriced_reason,
    count(*) as requests,
    count(*) - count(cost_usd) as unpriced_requests,
    count(case when is_lower_bound and billed_usd is null then list_cost_usd end)
        as lower_bound_requests,
    count(billed_usd) as billed_requests,
    {{ summed_usage() }}
from requests
group by starts_at, workload, provider, model, effort, label, is_example, unpriced_reason
