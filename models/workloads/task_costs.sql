{{ config(tags=['portable']) }}

select
    trials.workload,
    configurations.configuration,
    trials.source,
    trials.provider,
    trials.model,
    trials.effort,
    trials.task,
    trials.trial,
    trials.is_example,
    trials.first_at,
    trials.price_date,
    trials.calls,
    {% for column in usage_columns().split() %}
        trials.{{ column }},
    {% endfor %}
    trials.cost_usd,
    trials.cost_basis,
    trials.unpriced_reason,
    trials.is_lower_bound,
    trials.score,
    case when trials.finished_requests > 0 then trials.limited_requests > 0 end as hit_limit,
    trials.smallest_prompt_tokens,
    trials.largest_prompt_tokens
from {{ ref('request_groups') }} as trials
inner join {{ ref('configurations') }} as configurations
    on {{ same_configuration('trials', 'configurations') }}
where trials.task is not null
