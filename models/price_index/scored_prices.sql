-- One row per panel price and scored variant that it buys. Models released after the scores were
-- captured cannot be in them, so later months would show no entry: they are left out.
with last_month as (
    select date_trunc('month', max(captured_at)) as month
    from {{ ref('score_cells') }}
    where scope = 'public'
)

select
    panel.source,
    panel.month,
    panel.provider,
    panel.endpoint,
    panel.input_usd_per_mtok,
    panel.output_usd_per_mtok,
    panel.is_makers_price,
    scored.model_id,
    scored.model_key,
    scored.maker,
    scored.release_date,
    -- A catalogue that adds an old model shows an entry that the market did not have.
    date_diff(
        'month',
        greatest(scored.release_date, min(panel.month) over (partition by panel.source)),
        min(panel.month) over (partition by panel.source, scored.model_key)
    ) as listing_lag_months
from {{ ref('price_panel') }} as panel
inner join {{ ref('price_listings') }} as listings on panel.listing_id = listings.listing_id
inner join {{ ref('dated_crosswalk') }} as matches
    on
        listings.source = matches.source
        and panel.listed_provider is not distinct from matches.provider
        and panel.name = matches.name
        and panel.listed_at >= matches.valid_from
        and panel.listed_at < matches.valid_to
inner join {{ ref('scored_models') }} as scored on matches.model_id = scored.model_id
cross join last_month
where not panel.is_prologue and coalesce(panel.month <= last_month.month, true)
