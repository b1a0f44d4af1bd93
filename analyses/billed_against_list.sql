-- Where does the bill differ most from the list price?
select
    provider,
    model,
    count(*) as requests,
    sum(billed_usd) as total_billed_usd,
    sum(list_cost_usd) as total_list_usd,
    total_billed_usd / total_list_usd as times_list
from {{ ref('request_costs') }}
where billed_usd > 0 and list_cost_usd > 0
group by provider, model
order by abs(ln(times_list)) desc
limit 25
