with repeated as (
    select
        workload,
        configuration,
        task
    from {{ ref('task_means') }}
    where priced_trials > 1
)

select
    trials.workload,
    trials.configuration,
    trials.task,
    count(*) as trials,
    {% for name, column, type in [
        ('cost', 'cost_usd', 'double'), ('reasoning', 'reasoning_tokens', 'bigint')
    ] %}
        min(trials.{{ column }})::{{ type }} as min_{{ column }},
        max(trials.{{ column }})::{{ type }} as max_{{ column }},
        if(count(trials.{{ column }}) > 1, max_{{ column }} / nullif(min_{{ column }}, 0), null)
            as {{ name }}_ratio,
        stddev_samp(trials.{{ column }}) / nullif(avg(trials.{{ column }}), 0) as {{ name }}_cv
        {%- if not loop.last %},{% endif %}
    {% endfor %}
from {{ ref('task_costs') }} as trials
inner join repeated
    on
        trials.workload = repeated.workload
        and trials.configuration = repeated.configuration
        and trials.task = repeated.task
where trials.cost_usd is not null
group by trials.workload, trials.configuration, trials.task
