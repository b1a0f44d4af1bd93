{% set public_frontiers =
    'not in (select dataset from ' ~ ref('frontiers') ~ ' where is_own)'
%}
{% set figures = [
    (
        'headline',
        '(from ' ~ ref('headline') ~ ' where source is null or source ' ~ public_frontiers ~ ')',
        "measure || ', per ' || unit", 'rate', 'true',
    ),
    ('index_rates', ref('index_rates'), "concat_ws(', ', spec, estimator, unit)", 'rate', 'true'),
    (
        'index_series', ref('index_series'),
        "concat_ws(', ', estimator, unit, strftime(month, '%Y-%m'))", 'level', "spec = 'headline'",
    ),
    (
        'capability', '(from ' ~ ref('capability') ~ ' where not is_own)',
        "scale || ', ' || model_id", 'value', 'true',
    ),
    (
        'frontier_rates', ref('frontier_rates'),
        "concat_ws(', ', dataset, benchmark, unit, estimator, form)", 'rate',
        'dataset ' ~ public_frontiers,
    ),
] %}

with changes as (
    {% for name, today, key, value, kept in figures %}
        select
            *,
            '{{ name }}' as table_name,
            {{ loop.index }} as table_order
        from ({{ changes_since_release(name, today, key, value, kept) }})
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    release,
    table_name,
    subject as figure,
    released_value,
    current_value,
    current_value - released_value as change
from changes
-- Sums of doubles differ in their last digits from one build to the next.
where change is null or abs(change) > 1e-6 * greatest(abs(released_value), 1)
order by release, table_order, subject
