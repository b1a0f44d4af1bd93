-- Only a price or a retirement tells whether an endpoint is on sale. Other gaps leave it open.
with states as (
    select
        source,
        month,
        provider,
        endpoint,
        reason is null as is_on_sale,
        lag(is_on_sale) over history as was_on_sale,
        count_if(is_on_sale) over history as months_on_sale,
        count_if(is_on_sale) over (partition by source, month) as n_on_sale
    from {{ ref('endpoint_months') }}
    where reason is null or reason = 'retired'
    window history as (partition by source, endpoint order by month)
),

events as (
    select
        *,
        case
            when not is_on_sale then 'exit'
            when months_on_sale = 1 then 'entry'
            else 'return'
        end as event
    from states
    where is_on_sale != coalesce(was_on_sale, false)
)

select
    source,
    month,
    provider,
    endpoint,
    event,
    count(*) over (partition by source, month, is_on_sale)
    >= {{ var('bulk_change_share') }} * n_on_sale as is_bulk
from events
order by source, month, endpoint
