{% set boundary = "cast(" ~ sql_text(var('anchor_boundary_date')) ~ " as date)" %}

with cells as (
    select
        *,
        release_date >= {{ boundary }} as is_late,
        count(*) over (partition by benchmark, evaluated_by) as evaluator_cells
    from {{ ref('score_cells') }}
    where scope = 'public'
),

counted as (
    select
        benchmark,
        min(benchmark_release_date) as release_date,
        count(*) as n_cells,
        count(distinct model_id) as n_models,
        arg_max(evaluated_by, (evaluator_cells, evaluated_by)) as main_evaluator,
        count(*) filter (not is_late) as n_early_cells,
        count(*) filter (is_late) as n_late_cells,
        count(distinct model_id) filter (not is_late) as n_early_models,
        count(distinct model_id) filter (is_late) as n_late_models,
        stddev_samp(score order by score) filter (is_late) as late_score_sd
    from cells
    group by benchmark
),

judged as (
    select
        *,
        least(n_early_cells, n_late_cells) as n_linking_cells,
        coalesce(late_score_sd >= {{ var('anchor_min_spread') }}, false) as is_spread
    from counted
)

select
    judged.* exclude (judged.n_linking_cells, judged.is_spread),
    coalesce(names.title, judged.benchmark) as title,
    judged.is_spread and judged.n_linking_cells >= {{ var('anchor_min_cells') }} as is_anchor,
    judged.is_spread
    and judged.n_linking_cells >= {{ var('strict_anchor_min_cells') }} as is_strict_anchor,
    coalesce(names.ceiling, 1) as ceiling
from judged
left join {{ ref('benchmark_names') }} as names
    on names.benchmark_key = {{ benchmark_key('judged.benchmark') }}
