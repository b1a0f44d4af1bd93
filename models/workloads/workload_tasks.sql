with tasks as (
    select
        workload,
        task,
        count(cost_usd) as runners,
        count(score) as graded,
        count(*) filter (score >= {{ var('correct_score') }}) as correct
    from {{ ref('task_means') }}
    group by workload, task
),

blocks as (
    select
        workload,
        runners,
        sum(count(*)) over (partition by workload order by runners desc) as tasks
    from tasks
    where runners > 0
    group by workload, runners
),

-- The common tasks make the largest block of tasks by configurations, so that neither a small
-- pilot nor one configuration's extra tasks decide what the others are ranked on.
largest_blocks as (
    select
        workload,
        arg_max(runners, (runners > 1, runners * tasks, runners)) as runners
    from blocks
    group by workload
)

select
    tasks.workload,
    tasks.task,
    tasks.runners,
    coalesce(tasks.runners >= largest_blocks.runners, false) as is_common,
    -- Thirds, which for eight models are the paper's 0-2, 3-5 and 6-8.
    case
        when tasks.graded < 2 then null
        when 3 * tasks.correct < tasks.graded then 'hard'
        when 3 * tasks.correct > 2 * tasks.graded then 'easy'
        else 'medium'
    end as difficulty
from tasks
left join largest_blocks on tasks.workload = largest_blocks.workload
