with logged as (
    select distinct
        source,
        provider,
        name,
        is_example
    from {{ ref('request_names') }}
)

select
    row_number() over (
        order by logged.source, logged.provider, logged.name, names.valid_from
    ) as route_id,
    logged.*,
    names.valid_from,
    names.valid_to,
    coalesce(names.provider_id, lower(logged.provider)) as provider_id,
    names.maker_provider_id,
    names.model_key,
    names.effort,
    names.service_tier as named_tier,
    names.is_fine_tune
from logged
inner join {{ ref('dated_names') }} as names
    on {{ same_name('logged', 'names') }}
