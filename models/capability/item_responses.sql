{{ config(tags=['usage']) }}

-- One row per graded workload, configuration and task, with the mean grade of its trials.
select
    trials.workload,
    trials.configuration,
    trials.task,
    min(graded.model_id) as model_id,
    bool_or(trials.is_example) as is_example,
    avg(trials.score order by trials.score) as score
from {{ ref('task_costs') }} as trials
inner join {{ ref('graded_models') }} as graded on {{ same_configuration('trials', 'graded') }}
where trials.score is not null
group by trials.workload, trials.configuration, trials.task
