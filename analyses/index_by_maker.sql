-- Whose models have become cheaper fastest at the same capability?
select
    substr(spec, 8) as maker,
    rate,
    low,
    high,
    first_month
from {{ ref('index_rates') }}
where starts_with(spec, 'maker: ') and rate is not null
order by rate
