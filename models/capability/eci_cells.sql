-- One row per model and benchmark of ECI. A model's efforts count as one, at their best score.
with best_scores as (
    select
        cells.base_model,
        cells.benchmark,
        names.succeeded_by,
        names.domains,
        {% for end in ['low', 'high'] %}
            {% set anchor = sql_text(var('eci_' ~ end ~ '_anchor')) %}
            bool_or(
                {{ anchor }}
                in (cells.base_model, split_part(cells.model_id, '_', 1), cells.model_id)
            ) as names_{{ end }}_anchor,
        {% endfor %}
        max(cells.performance) as performance
    from {{ ref('score_cells') }} as cells
    inner join {{ ref('benchmark_names') }} as names
        on names.benchmark_key = {{ benchmark_key('cells.benchmark') }}
    where
        cells.scope = 'public'
        and names.in_eci
        and cells.performance is not null
        and cells.release_date >= cast({{ sql_text(var('eci_first_release_date')) }} as date)
    group by cells.base_model, cells.benchmark, names.succeeded_by, names.domains
)

select
    best_scores.base_model as model,
    best_scores.benchmark,
    best_scores.performance,
    best_scores.domains,
    best_scores.names_low_anchor as is_low_anchor,
    best_scores.names_high_anchor as is_high_anchor
from best_scores
left join best_scores as successors
    on
        best_scores.base_model = successors.base_model
        and best_scores.succeeded_by = successors.benchmark
where successors.benchmark is null
qualify count(*) over (partition by best_scores.base_model) >= {{ var('eci_min_benchmarks') }}
