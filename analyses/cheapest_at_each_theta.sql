-- Who is the cheapest at each level of capability, and how far has its price fallen?
select
    dataset,
    level as theta,
    model,
    provider,
    cost_usd as usd_per_mtok,
    valid_from,
    times_cheaper_than_first
from {{ ref('frontier_records') }}
where benchmark = 'theta' and unit = 'token' and valid_to is null
order by dataset asc, level desc
