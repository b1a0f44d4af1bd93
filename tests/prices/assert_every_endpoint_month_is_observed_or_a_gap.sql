-- From its first listing to the panel's end, each month of an endpoint is accounted for once.
with expected as (
    select
        source,
        endpoint,
        min(month) as first_month,
        max(max(month)) over () as last_month
    from {{ ref('channel_prices') }}
    group by source, endpoint
),

accounted as (
    select
        source,
        endpoint,
        min(month) as first_month,
        max(month) as last_month,
        count(*) as n_rows,
        count(distinct month) as n_months
    from (
        select * from {{ ref('price_panel') }}
        union all by name
        select * from {{ ref('price_gaps') }}
    )
    group by source, endpoint
)

select
    source,
    endpoint,
    date_diff('month', first_month, last_month) + 1 as months_in_span,
    accounted.n_rows
from expected
full join accounted using (source, endpoint, first_month, last_month)  -- noqa: ST07
where
    expected.endpoint is null
    or accounted.n_rows is distinct from months_in_span
    or accounted.n_months != months_in_span
