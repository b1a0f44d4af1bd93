-- Trials are averaged first, so that a task counts once however often it was repeated.
with trials as (
    select
        *,
        cost_usd is not null as is_priced
    from {{ ref('task_costs') }}
)

select
    workload,
    configuration,
    task,
    count(cost_usd) as priced_trials,
    avg(cost_usd) as cost_usd,
    var_pop(cost_usd) as cost_variance,
    -- Cost and accuracy describe the same trials, unless no trial has a cost.
    if(priced_trials > 0, avg(score) filter (is_priced), avg(score)) as score,
    priced_trials > 0 and count(output_usd) = priced_trials as is_split,
    (count(*) filter (is_priced and calls > 0) < priced_trials)::int as unknown_calls,
    (count(reasoning_usd) < priced_trials)::int as unknown_reasoning,
    avg(calls) filter (is_priced) as calls,
    {% for column in usage_columns().split() %}
        avg({{ column }}) filter (is_priced) as {{ column }}{% if not loop.last %},{% endif %}
    {% endfor %}
from trials
group by workload, configuration, task
