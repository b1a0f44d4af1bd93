{{ config(tags=['portable']) }}

select
    cast(starts_at as date) as day,
    workload,
    provider,
    model,
    effort,
    label,
    is_example,
    unpriced_reason,
    cast(sum(requests) as bigint) as requests,
    cast(sum(unpriced_requests) as bigint) as unpriced_requests,
    cast(sum(lower_bound_requests) as bigint) as lower_bound_requests,
    cast(sum(billed_requests) as bigint) as billed_requests,
    {{ summed_usage() }}
from {{ ref('spend_by_quarter_hour') }}
group by all
