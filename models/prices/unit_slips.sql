-- One row per listing whose price is in the wrong unit, with the evidence.
with quotes as (
    select
        listing_id,
        scope,
        seller,
        model_key,
        is_base_rate,
        unnest(['input', 'output']) as side,
        unnest([input_usd_per_mtok, output_usd_per_mtok]) as price
    from {{ ref('text_listings') }}
    where fault is null
),

judged as (
    select
        *,
        price > {{ var('lowest_plausible_price') }}
        and price < {{ var('highest_plausible_price') }} as is_plausible
    from quotes
    where price > 0
),

scopes as (select distinct scope from quotes),

-- A price counts once for each seller, however long it stood. The market is judged by the
-- market alone; other prices by the market and their own kind.
votes as (
    select distinct
        scopes.scope,
        judged.model_key,
        judged.side,
        judged.seller,
        judged.price
    from judged
    inner join scopes on judged.scope in ('market', scopes.scope)
    where judged.is_base_rate and judged.is_plausible
),

-- Of two middle prices, the one nearer to a dollar is the likelier to be in the right unit.
usual_prices as (
    select
        scope,
        model_key,
        side,
        quantile_disc(price, 0.5) as lower_median,
        -quantile_disc(-price, 0.5) as upper_median,
        if(lower_median * upper_median >= 1, lower_median, upper_median) as usual_price
    from votes
    group by scope, model_key, side
)

select
    judged.listing_id,
    'unit slip' as reason,
    case
        when judged.is_plausible
            then printf(
                'the %s price of $%g is %.3g times the usual $%g for this model',
                judged.side, judged.price, judged.price / usual.usual_price, usual.usual_price
            )
        else printf('the %s price of $%g is beyond any plausible one', judged.side, judged.price)
    end as evidence
from judged
left join usual_prices as usual
    on
        judged.scope = usual.scope
        and judged.model_key = usual.model_key
        and judged.side = usual.side
where
    not judged.is_plausible
    or {{ times_apart('judged.price', 'usual.usual_price') }} >= {{ var('unit_slip_ratio') }}
qualify row_number() over (partition by judged.listing_id order by judged.side) = 1
