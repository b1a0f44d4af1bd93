with periods as (
    select distinct
        basis,
        source,
        provider_key,
        name,
        service_tier,
        workload,
        starts_at,
        ends_at,
        count(*) over (
            partition by
                basis, source, provider_key, name, service_tier, workload, starts_at,
                min_prompt_tokens
        ) as rates
    from {{ ref('request_rates') }}
)

select *
from periods
qualify
    rates > 1
    or starts_at < lag(ends_at) over (
        partition by basis, source, provider_key, name, service_tier, workload order by starts_at
    )
