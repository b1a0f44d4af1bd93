-- Which were the deepest cuts that a maker made to a model's own listed price?
select
    month,
    endpoint,
    lag(input_usd_per_mtok) over history as input_before,
    input_usd_per_mtok,
    lag(output_usd_per_mtok) over history as output_before,
    output_usd_per_mtok,
    (input_usd_per_mtok + output_usd_per_mtok) / (input_before + output_before) - 1 as change
from {{ ref('price_panel') }}
where source = 'litellm' and is_makers_price
window history as (partition by endpoint order by month)
qualify change < 0
order by change, endpoint
limit 25
