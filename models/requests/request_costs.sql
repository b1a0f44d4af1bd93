{{ config(tags=['portable']) }}

with distinct_requests as (
    select
        {{ request_columns() }},
        billed_usd,
        usage_is_lower_bound
    from {{ ref('stg_requests') }} as records
    where
        not exists (
            select 1 from {{ ref('repeated_requests') }} as repeated
            where repeated.record_hash = records.record_hash
        )
    union all
    select
        {{ request_columns() }},
        billed_usd,
        usage_is_lower_bound
    from {{ ref('repeated_requests') }}
),

{{ cost_steps('distinct_requests', ref('request_rates'), 'own_time') }},

totalled as (
    select
        *,
        {{ list_cost() }} as list_cost_usd,
        {{ usd('(cache_read_tokens + cache_write_tokens) * input_usd_per_mtok / 1e6') }}
            as cached_as_fresh_usd,
        -- Many logs write zero for a bill that they never saw.
        {{ usd('case when billed_usd > 0 or is_free then billed_usd end') }} as known_bill_usd
    from costed
)

select
    {{ request_columns() }},
    provider_id,
    model_key,
    spell_id,
    price_note,
    fresh_input_usd,
    cache_read_usd,
    cache_write_usd,
    output_usd,
    reasoning_usd,
    {{ usd('cached_as_fresh_usd - cache_read_usd - cache_write_usd') }} as cache_saving_usd,
    list_cost_usd,
    known_bill_usd as billed_usd,
    coalesce(known_bill_usd, list_cost_usd) as cost_usd,
    is_lower_bound,
    unpriced_reason
from totalled
