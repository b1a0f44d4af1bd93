{{ config(materialized='view', tags=['portable']) }}

select
    request_id,
    timestamp,
    model,
    provider,
    effort,
    coalesce(workload, 'default') as workload,
    task,
    trial,
    calls,
    call_index,
    coalesce(role, 'solver') as role,
    finish_reason,
    {{ service_tier('service_tier') }} as service_tier,
    fresh_input_tokens,
    {% for class in ['cache_read', 'cache_write', 'cache_write_1h'] %}
        case
            when fresh_input_tokens is not null then coalesce({{ class }}_tokens, 0)
            else {{ class }}_tokens
        end as {{ class }}_tokens,
    {% endfor %}
    output_tokens,
    -- Some hosts report more reasoning than output, and bill the output.
    case when reasoning_tokens > output_tokens then output_tokens else reasoning_tokens end
        as reasoning_tokens,
    billed_usd,
    score,
    label,
    -- Search fees and the surcharge for a pinned region are in no price list that we hold.
    coalesce(usage_is_lower_bound or web_searches > 0 or inference_geo is not null, false)
        as usage_is_lower_bound,
    source,
    is_embedded as is_example,
    imported_at,
    file_name,
    file_sha256,
    file_line,
    -- Records of one request always share this; records of different requests seldom do.
    case
        when request_id is not null then {{ row_hash('request_id') }}
        else {{ row_hash('timestamp, model, task, fresh_input_tokens, output_tokens') }}
    end as record_hash
from {{ known_rows('requests') }}
where
    not is_embedded
    or not exists (
        select 1 from {{ source('stored', 'requests') }} as imported
        where not imported.is_embedded
    )
