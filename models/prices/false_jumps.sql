-- One row per listing in a run of prices that a catalogue got wrong, with the evidence.
-- A price is input plus output. No cut is suspect for its size alone.
with listings as (
    select
        listed.listing_id,
        listed.source,
        listed.provider,
        listed.model,
        listed.model_key,
        listed.seller,
        listed.listed_at,
        listed.input_usd_per_mtok,
        listed.output_usd_per_mtok,
        listed.input_usd_per_mtok + listed.output_usd_per_mtok as price,
        date_trunc('month', listed.listed_at) as month
    from {{ ref('text_listings') }} as listed
    anti join {{ ref('unit_slips') }} as slips on listed.listing_id = slips.listing_id
    where
        listed.scope = 'market'
        and listed.is_base_rate
        and listed.fault is null
        and listed.input_usd_per_mtok > 0
),

-- A seller's own list is what it charges, however that moves. Only copies can be wrong.
changes as (
    select
        *,
        dense_rank() over (order by source, provider, model, model_key) as series_id,
        price is distinct from lag(price) over (
            partition by source, provider, model, model_key order by listed_at, listing_id
        ) as is_change
    from listings
    where source != seller
),

numbered as (
    select
        *,
        count_if(is_change) over (partition by series_id order by listed_at, listing_id) as run
    from changes
),

runs as (
    select
        series_id,
        run,
        model_key,
        seller,
        price,
        min(input_usd_per_mtok) as input_price,
        min(output_usd_per_mtok) as output_price,
        min(month) as first_month,
        list(listing_id) as listing_ids
    from numbered
    group by series_id, run, model_key, seller, price
),

ended_by_jump as (
    select
        *,
        lag(price) over series as price_before,
        lead(price) over series as price_after,
        date_diff('month', first_month, lead(first_month) over series) as months,
        round(log10(input_price / lead(input_price) over series), 3) in (1, 2)
        or round(log10(output_price / lead(output_price) over series), 3) in (1, 2)
            as is_decimal_point_moved
    from runs
    window series as (partition by series_id order by run)
    qualify {{ times_apart('price', 'price_after') }} > {{ var('false_jump_ratio') }}
),

-- What others asked for the model when the run began.
peers as (
    select
        jumps.series_id,
        jumps.run,
        median(listings.price) as peer_price
    from ended_by_jump as jumps
    inner join listings
        on
            jumps.model_key = listings.model_key
            and jumps.first_month = listings.month
            and jumps.seller != listings.seller
    group by jumps.series_id, jumps.run
),

judged as (
    select
        jumps.listing_ids,
        case
            when
                {{ times_apart('jumps.price', 'jumps.price_before') }}
                > {{ var('false_jump_ratio') }}
                and (jumps.price > jumps.price_before) = (jumps.price > jumps.price_after)
                and jumps.months <= {{ var('false_jump_months') }}
                then printf(
                    'input plus output went from $%g to $%g and then to $%g',
                    jumps.price_before, jumps.price, jumps.price_after
                )
            -- A dear seller may well fall into line, so a fall also needs the mark of a typo.
            when
                {{ times_apart('jumps.price', 'peers.peer_price') }}
                > {{ var('false_jump_ratio') }}
                and (jumps.price > peers.peer_price) = (jumps.price > jumps.price_after)
                and (jumps.price < jumps.price_after or jumps.is_decimal_point_moved)
                then printf(
                    'input plus output was $%g when other sellers asked $%g, and then went to $%g',
                    jumps.price, peers.peer_price, jumps.price_after
                )
        end as evidence
    from ended_by_jump as jumps
    left join peers on jumps.series_id = peers.series_id and jumps.run = peers.run
)

select
    unnest(listing_ids) as listing_id,
    'false jump' as reason,
    evidence
from judged
where evidence is not null
