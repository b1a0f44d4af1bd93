-- One row per source, endpoint and month in which the endpoint is listed on its provider's channel:
-- the standard tier, outside any one region, all day and for short prompts.
with on_channel as (
    select
        * replace (if(scope = 'own', 'own', source) as source),
        seller || '/' || model_key as endpoint
    from {{ ref('price_listings') }}
    where
        (scope = 'market' or (scope = 'own' and {{ var('own_prices_in_market') }}))
        and coalesce(valid_from, captured_at) is not null
        and is_base_rate
        and not (is_regional or is_alias or is_fine_tune)
        and alias_of is null
),

captured as (
    select
        *,
        cast(date_trunc('month', listed_at) as date) as month
    from on_channel
    where valid_from is null
),

-- A table of dated prices has no captures: a price holds until the next, up to the panel's end.
dated as (
    select
        *,
        lead(listed_at) over (partition by source, provider, model order by listed_at)
            as replaced_at
    from on_channel
    where valid_from is not null and source not in (select captured.source from captured)
),

panel_end as (
    select coalesce(max(listed_at) filter (where valid_from is null), max(listed_at)) as ends_at
    from on_channel
),

held as (
    select
        dated.* exclude (replaced_at),  -- noqa: RF02
        cast(unnest(generate_series(
            date_trunc('month', dated.listed_at),
            least(date_trunc('month', dated.replaced_at) - interval 1 month, panel_end.ends_at),
            interval 1 month
        )) as date) as month
    from dated
    cross join panel_end
),

candidates as (
    select
        *,
        min(month) over (partition by source, provider, model) as name_first_month,
        coalesce(retires_on < month, false) as is_past_retirement,
        coalesce(least(input_usd_per_mtok, output_usd_per_mtok) > 0, false) as is_paid
    from (
        select * from captured
        union all by name
        select * from held
    )
)

-- Of several names for one endpoint the oldest counts, so that a new spelling is no price change.
select *
from candidates
qualify row_number() over (
    partition by source, endpoint, month
    order by
        is_past_retirement asc, is_paid desc, is_floating asc, name_first_month asc,
        length(model) asc, model asc, listed_at desc, listing_id asc
) = 1
