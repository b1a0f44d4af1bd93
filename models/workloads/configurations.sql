{{ config(tags=['portable']) }}

with used as (
    select
        workload,
        provider,
        model,
        effort,
        bool_or(is_example) as is_example,
        max(price_date) as price_date,
        case when min(cost_basis) != max(cost_basis) then 'mixed' else min(cost_basis) end
            as cost_basis,
        bool_or(is_lower_bound) as is_lower_bound,
        case when count(task) > 0 then 'task' else 'request' end as unit,
        cast(sum(case when task is null then requests else 0 end) as bigint)
            as requests_without_task,
        {% for rate in ['listed_input', 'listed_output', 'cache_read', 'cache_write'] %}
            max({{ rate }}_usd_per_mtok) as {{ rate }}_usd_per_mtok
            {%- if not loop.last %},{% endif %}
        {% endfor %}
    from {{ ref('request_groups') }}
    group by workload, provider, model, effort
),

labelled as (
    select
        *,
        -- A decimal, so that 0.1 + 0.2 ties with 0.3.
        {{ usd('listed_input_usd_per_mtok + listed_output_usd_per_mtok') }} as listed_usd_per_mtok,
        model
        || case
            when
                effort is not null
                and count(*) over (partition by workload, model)
                > count(*) over (partition by workload, model, effort)
                then ' (' || effort || ')'
            else ''
        end
        || case
            when provider is not null and count(*) over (partition by workload, model, effort) > 1
                then ' via ' || provider
            else ''
        end as label
    from used
)

select
    *,
    -- A model may itself be named like another's label.
    case
        when count(*) over (partition by workload, label) = 1 then label
        else
            label || ' #' || cast(row_number() over (
                partition by workload, label
                order by model, coalesce(effort, ''), coalesce(provider, '')
            ) as string)
    end as configuration
from labelled
