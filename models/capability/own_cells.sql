-- One row per score of the user's own: imported as such, or the mean grade on a workload.
select
    model_id,
    base_model,
    benchmark,
    score,
    performance,
    n_samples
from {{ ref('score_cells') }}
where scope = 'own'
union all by name
select
    grades.model_id,
    {{ without_effort('grades.model_id') }} as base_model,
    coalesce(names.benchmark, grades.workload) as benchmark,
    grades.score,
    {{ above_chance('grades.score', 'names.guess_floor', 'names.ceiling') }} as performance,
    grades.n_samples
from {{ ref('graded_models') }} as grades
left join {{ ref('benchmark_names') }} as names
    on names.benchmark_key = {{ benchmark_key('grades.workload') }} and not names.is_for_runs_only
where not grades.is_example
