-- One row per graded workload and configuration, with its mean grade and the model that it is.
with tasks as (
    select
        workload,
        configuration,
        provider,
        model,
        effort,
        min(source) as source,
        bool_or(is_example) as is_example,
        avg(score order by score) as score
    from {{ ref('task_costs') }}
    where score is not null
    group by workload, configuration, provider, model, effort, task
),

runs as (
    select
        workload,
        configuration,
        provider,
        model,
        effort,
        min(source) as source,
        bool_or(is_example) as is_example,
        avg(score order by score) as score,
        count(*) as n_samples
    from tasks
    group by workload, configuration, provider, model, effort
)

select
    runs.*,
    coalesce(scored.model_id, runs.configuration) as model_id
from runs
left join {{ ref('crosswalk') }} as crosswalk
    on {{ same_name('runs', 'crosswalk', column='model') }}
-- A run at one effort says little about the same model at another.
left join {{ ref('scored_models') }} as scored
    on crosswalk.model_id = scored.model_id and coalesce(runs.effort = scored.effort, true)
qualify row_number() over (
    partition by runs.workload, runs.configuration
    order by {{ variant_order('runs.model', 'coalesce(runs.effort, crosswalk.effort)') }}
) = 1
