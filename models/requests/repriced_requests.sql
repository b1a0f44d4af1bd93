{{ config(materialized='view', tags=['portable']) }}

with requests as (
    select
        {{ request_columns() }},
        billed_usd,
        is_lower_bound as usage_is_lower_bound
    from {{ ref('request_costs') }}
),

{{ cost_steps('requests', ref('request_rates'), 'price_date') }}

select
    *,
    {{ list_cost() }} as list_cost_usd
from costed
