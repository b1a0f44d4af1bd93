-- Which models are worth their cost on my tasks, and what does a correct answer cost on each?
select
    workload,
    configuration,
    accuracy,
    cost_usd as usd_per_task,
    usd_per_correct,
    usd_per_correct_low,
    usd_per_correct_high
from {{ ref('workload_costs') }}
where is_pareto
order by workload, cost_usd, configuration
