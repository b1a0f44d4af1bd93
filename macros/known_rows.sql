{# The stored rows of a kind; with the `as_of` setting, only those known by the end of that day. #}
{% macro known_rows(kind) -%}
    {%- if var('as_of') -%}
        ({{ rows_known_before(kind, as_of_cutoff()) }})
    {%- else -%}
        {{ source('stored', kind) }}
    {%- endif -%}
{%- endmacro %}

{% macro as_of_cutoff() -%}
    cast({{ sql_text(var('as_of')) }} as timestamp) + interval 1 day
{%- endmacro %}

{% macro rows_known_before(kind, cutoff) -%}
    {%- set known_at = {
        'prices': 'coalesce(recorded_at, captured_at, valid_from)',
        'scores': 'coalesce(captured_at, release_date, imported_at)',
        'battles': 'coalesce(timestamp, captured_at, imported_at)',
        'runs': 'coalesce(captured_at, release_date, imported_at)',
        'requests': 'coalesce(timestamp, captured_at, imported_at)',
    }[kind] -%}
    select * from {{ source('stored', kind) }} where {{ known_at }} < {{ cutoff }}
    {%- if kind == 'scores' %} union all {{ scores_by_release_date(cutoff) }}{% endif -%}
{%- endmacro %}

{# Before the first capture of the public scores, that capture stands in for what was known:
   the models and benchmarks already released, as if captured on the day. #}
{% macro scores_by_release_date(cutoff) -%}
    select * replace ({{ cutoff }} - interval 1 day as captured_at)
    from {{ source('stored', 'scores') }}
    qualify
        captured_at = min(captured_at) over (partition by source)
        and captured_at >= {{ cutoff }}
        and release_date < {{ cutoff }}
        and coalesce(benchmark_release_date < {{ cutoff }}, true)
{%- endmacro %}
