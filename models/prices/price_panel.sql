select
    months.source,
    months.month,
    months.provider,
    months.endpoint,
    listings.input_usd_per_mtok,
    listings.output_usd_per_mtok,
    listings.origin,
    listings.model as name,
    listings.provider as listed_provider,
    listings.model_key,
    listings.maker,
    coalesce(months.provider = listings.maker_provider_id, false) as is_makers_price,
    listings.listed_at,
    listings.listing_id,
    listings.source_url,
    months.is_prologue
from {{ ref('endpoint_months') }} as months
inner join {{ ref('price_listings') }} as listings on months.listing_id = listings.listing_id
where months.reason is null
order by months.source, months.endpoint, months.month
