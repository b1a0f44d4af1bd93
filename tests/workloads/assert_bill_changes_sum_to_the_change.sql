select
    from_month,
    to_month,
    to_bill_usd - from_bill_usd as change_usd,
    sum(usd) as attributed_usd
from {{ ref('bill_changes') }}
group by from_month, to_month, from_bill_usd, to_bill_usd
having abs(change_usd - attributed_usd) > 1e-9 * (1 + from_bill_usd + to_bill_usd + sum(abs(usd)))
