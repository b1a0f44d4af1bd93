-- Overlapping alias spans would double a price.
select
    scope,
    source,
    provider,
    model,
    listed_at,
    count(*) as n_rows
from {{ ref('price_listings') }}
group by
    scope, source, provider, model, listed_at, valid_from, service_tier, min_prompt_tokens,
    window_timezone, window_weekdays, window_start_minute, window_end_minute, file_line
having count(*) > 1
