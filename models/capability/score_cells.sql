-- One row per score that a response model can use. Repeats are separate observations.
with proportions as (
    select
        scores.* replace (
            coalesce(names.benchmark, scores.benchmark) as benchmark,
            coalesce(rated_names.model_id, scores.model) as model
        ),
        case when scores.scope = 'own' then 'own' else 'public' end as cell_scope,
        {{ above_chance('scores.score', 'names.guess_floor', 'names.ceiling') }} as performance
    from {{ ref('stg_scores') }} as scores
    left join {{ ref('benchmark_names') }} as names
        on
            names.benchmark_key = {{ benchmark_key('scores.benchmark') }}
            and not names.is_for_runs_only
    -- The crosswalk leaves out Epoch's names, which are the ids.
    left join {{ ref('rated_names') }} as rated_names
        on scores.source = rated_names.source and scores.model = rated_names.name
    where
        -- These two sources run their own versions of the benchmarks, and feed composites only.
        (scores.source not in ('artificial_analysis', 'livebench') or scores.scope = 'own')
        and scores.scale is null
        and scores.score between 0 and 1
),

-- The version with most public scores is the benchmark. Any other is a benchmark of its own.
main_versions as (
    select
        benchmark,
        version
    from proportions
    where cell_scope = 'public'
    group by benchmark, version
    qualify row_number() over (partition by benchmark order by count(*) desc, version desc) = 1
)

select
    proportions.model as model_id,
    {{ without_effort('proportions.model') }} as base_model,
    case
        when proportions.version is distinct from main_versions.version
            then concat_ws(' ', proportions.benchmark, proportions.version)
        else proportions.benchmark
    end as benchmark,
    proportions.score,
    proportions.performance,
    proportions.cell_scope as scope,
    proportions.release_date,
    coalesce(scored_models.maker, proportions.developer) as developer,
    proportions.benchmark_release_date,
    proportions.evaluated_by,
    proportions.n_samples,
    proportions.captured_at
from proportions
left join main_versions on proportions.benchmark = main_versions.benchmark
left join {{ ref('scored_models') }} as scored_models on proportions.model = scored_models.model_id
