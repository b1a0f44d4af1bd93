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
    select
        {{ frontier_name('frontiers') }},
        fitted.* exclude (frontier_id)
    from ({{ unpack(ref('frontier_fit'), 'variants') }}) as fitted
    inner join {{ ref('frontiers') }} as frontiers on fitted.frontier_id = frontiers.frontier_id
)

select
    *,
    {{ quarterly_decline('rate') }} as quarterly_decline
from variants
