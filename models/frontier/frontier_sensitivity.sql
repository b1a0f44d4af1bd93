with model_free as (
    {{ frontier_rates_between(ref('frontier_changes'), earliest_time(), latest_time()) }}
),

variants as (
    select
        * exclude (first_date, last_date),
        'model_free' as estimator,
        cast(null as varchar) as form
    from model_free
    union all by name
    {{ fitted_table(ref('frontier_fit'), ref('frontiers'), 'variants') }}
)

select
    *,
    {{ quarterly_decline('rate') }} as quarterly_decline
from variants
