-- The sample's price is its maker's row, or else the median of the hosts' rows.
select distinct
    prices.month,
    sample.endpoint,
    prices.provider,
    panel.name,
    prices.input_usd_per_mtok,
    prices.output_usd_per_mtok,
    prices.is_makers_price,
    panel.origin
from {{ ref('index_sample') }} as sample
inner join {{ ref('index_specs') }} as specs on specs.spec = 'headline' and specs.unit = 'token'
inner join {{ ref('scored_prices') }} as prices
    on
        specs.source = prices.source
        and sample.month = prices.month
        and sample.model_id = prices.model_id
        and sample.is_makers_price = prices.is_makers_price
        and (specs.sample != 'endpoint' or sample.endpoint = prices.endpoint)
inner join {{ ref('price_panel') }} as panel
    on
        prices.source = panel.source
        and prices.month = panel.month
        and prices.endpoint = panel.endpoint
order by prices.month, sample.endpoint, prices.provider
