select
    listing_id,
    scope,
    source,
    seller as provider,
    model as name,
    service_tier,
    min_prompt_tokens,
    listed_at,
    input_usd_per_mtok,
    output_usd_per_mtok,
    quarantine_reason as reason,
    quarantine_evidence as evidence,
    origin
from {{ ref('price_listings') }}
where quarantine_evidence is not null
order by listing_id
