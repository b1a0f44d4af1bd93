-- Labelling the trials with their configuration neither loses nor repeats one.
with counts as (
    select
        (select count(groups.task) from {{ ref('request_groups') }} as groups) as trials,
        (select count(*) from {{ ref('task_costs') }}) as labelled_trials
)

select * from counts
where trials != labelled_trials
