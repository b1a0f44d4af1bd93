-- Which requests have no cost, and why?
select
    provider,
    model,
    unpriced_reason,
    sum(unpriced_requests) as requests,
    min(day) as first_day,
    max(day) as last_day
from {{ ref('daily_spend') }}
where unpriced_requests > 0
group by provider, model, unpriced_reason
order by requests desc
