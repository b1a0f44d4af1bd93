-- Why did my bill change from each month to the next?
select
    from_month,
    to_month,
    to_bill_usd - from_bill_usd as change_usd,
    factor,
    usd,
    unpriced_requests
from {{ ref('bill_changes') }}
qualify from_month = max(from_month) over (partition by to_month)
order by to_month desc, abs(usd) desc, factor asc
