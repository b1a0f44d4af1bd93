with latest_prices as (
    select max(last_seen_at) as seen_at from {{ ref('price_spells') }}
),

price_dates as (
    select
        names.workload,
        {% if var('price_date') %}
            cast({{ sql_text(var('price_date')) }} as date)
        {% else %}
            cast(coalesce(max(names.last_at), max(latest_prices.seen_at)) as date)
        {% endif %} as price_date,
        price_date + interval 1 day - interval 1 microsecond as priced_at
    from {{ ref('request_names') }} as names
    cross join latest_prices
    group by names.workload
),

-- Requests with no time are keyed to the earliest day, and read an alias as of the price date.
used as (
    select
        routes.route_id,
        names.service_tier,
        names.workload,
        names.month,
        price_dates.price_date,
        price_dates.priced_at,
        {{ earliest_time() }} + interval 1 day as dated_from,
        if(names.month is null, {{ earliest_time() }}, greatest(routes.valid_from, dated_from))
            as route_from,
        if(names.month is null, dated_from, routes.valid_to) as route_to
    from {{ ref('request_names') }} as names
    inner join price_dates on names.workload = price_dates.workload
    inner join {{ ref('request_routes') }} as routes
        on {{ same_name('names', 'routes') }}
    where
        routes.valid_from
        < coalesce(names.month + interval 1 month, price_dates.priced_at, date '9000-01-01')
        and routes.valid_to > coalesce(names.month, price_dates.priced_at, date '9000-01-01')
),

months as (
    select distinct
        route_id,
        service_tier,
        month,
        greatest(month, route_from) as starts_at,
        least(month + interval 1 month, route_to) as ends_at
    from used
),

candidates as (
    select * from {{ ref('request_price_candidates') }}
    where seller_rank is not null
),

price_changes as (
    select distinct
        route_id,
        unnest([valid_from, valid_to, first_seen_at, last_seen_at, stale_from]) as cut_at
    from candidates
),

-- Local midnight is a cut too, because a window may hold on some weekdays only.
window_edges as (
    select distinct
        months.route_id,
        timezone('UTC', timezone(
            candidates.window_timezone, days.day + to_minutes(edges.minute)
        )) as cut_at
    from months
    inner join candidates on months.route_id = candidates.route_id
    cross join
        range(months.month - interval 1 day, months.month + interval 33 day, interval 1 day)
            as days (day)
    cross join
        unnest([0, candidates.window_start_minute, candidates.window_end_minute]) as edges (minute)
    where candidates.window_timezone is not null
),

changes as (
    select * from price_changes
    union all
    select * from window_edges
),

cuts as (
    select
        months.*,
        months.starts_at as cut_at
    from months
    union distinct
    select
        months.*,
        changes.cut_at
    from months
    inner join changes
        on
            months.route_id = changes.route_id
            and months.starts_at < changes.cut_at
            and months.ends_at > changes.cut_at
    where months.month is not null
)

select
    'own_time' as basis,
    route_id,
    service_tier,
    coalesce(month, {{ earliest_time() }}) as month,
    null as workload,
    null as price_date,
    cut_at as starts_at,
    coalesce(
        lead(cut_at) over (partition by route_id, service_tier, month order by cut_at), ends_at
    ) as ends_at,
    if(month is null, null, cut_at) as priced_at
from cuts
union all by name
select distinct
    'price_date' as basis,
    route_id,
    service_tier,
    workload,
    price_date,
    route_from as starts_at,
    route_to as ends_at,
    priced_at
from used
