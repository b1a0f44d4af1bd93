-- One row per source, endpoint and month from first sight to the panel's end.
-- `reason` is null where a price was observed.
with listed as (
    select
        source,
        endpoint,
        month,
        listing_id,
        case
            when is_past_retirement then 'retired'
            when quarantine_evidence is not null then 'quarantined'
            when quarantine_reason is not null or not is_paid then 'no posted price'
        end as reason,
        case
            when is_past_retirement then 'still listed after its retirement on ' || retires_on
            when quarantine_evidence is not null
                then quarantine_reason || ': ' || quarantine_evidence
            when quarantine_reason is not null then nullif(quarantine_reason, 'no posted price')
            when not is_paid then 'listed at zero'
        end as detail
    from {{ ref('channel_prices') }}
),

captures as (
    select distinct
        source,
        month
    from listed
),

-- What `fetch` last found in the archive for the months that it could not recover.
archive_gaps as (
    select
        source,
        cast(date_trunc('month', captured_at) as date) as month,
        arg_max(gap_reason, (imported_at, gap_reason)) as reason
    from {{ known_rows('prices') }}
    where gap_reason is not null
    group by source, month
),

months as (
    select cast(unnest(generate_series(min(month), max(month), interval 1 month)) as date) as month
    from captures
),

endpoints as (
    select
        source,
        endpoint,
        min(seller) as provider,
        min(month) as first_month,
        max(month) as last_month
    from {{ ref('channel_prices') }}
    group by source, endpoint
),

grid as (
    select
        endpoints.source,
        endpoints.provider,
        endpoints.endpoint,
        months.month,
        listed.listing_id,
        captures.month is not null as is_captured,
        case
            when listed.listing_id is not null then listed.reason
            when is_captured then 'retired'
            else coalesce(archive_gaps.reason, 'no capture')
        end as finding,
        case
            when listed.listing_id is not null then listed.detail
            when months.month < endpoints.last_month and is_captured then 'listed again later'
        end as detail
    from endpoints
    inner join months on endpoints.first_month <= months.month
    left join listed
        on
            endpoints.source = listed.source
            and endpoints.endpoint = listed.endpoint
            and months.month = listed.month
    left join captures on endpoints.source = captures.source and months.month = captures.month
    left join archive_gaps
        on endpoints.source = archive_gaps.source and months.month = archive_gaps.month
),

-- Where the source is itself the only seller, the makers that it sells stand in for providers.
sellers as (
    select
        prices.source,
        prices.month,
        count(distinct if(prices.seller = prices.source, prices.maker, prices.seller)) as n_sellers
    from {{ ref('channel_prices') }} as prices
    inner join listed on prices.listing_id = listed.listing_id and prices.month = listed.month
    where listed.reason is null
    group by prices.source, prices.month
),

starts as (
    select
        source,
        min(month) as start_month
    from sellers
    where n_sellers >= {{ var('panel_start_providers') }}
    group by source
)

select
    grid.* exclude (finding),  -- noqa: RF02
    -- A missed capture does not bring a retired endpoint back.
    case
        when
            last_value(
                if(grid.is_captured, grid.finding is not distinct from 'retired', null)
                ignore nulls
            ) over (partition by grid.source, grid.endpoint order by grid.month)
            then 'retired'
        else grid.finding
    end as reason,
    coalesce(grid.month < starts.start_month, true) as is_prologue
from grid
left join starts on grid.source = starts.source
