{# Each release's rows of a table beside today's: one row per `key`, where `value` has moved or
   only one side has it. Both are SQL expressions; `today` is a relation or a subquery.
   With `as_list`, a key may have several text values. #}
{% macro changes_since_release(table_name, today, key, value, kept='true', as_list=false) -%}
    {%- set of = "string_agg(value, ', ' order by value)" if as_list else 'min(value)' %}
    select
        release,
        subject,
        {{ of }} filter (where not is_today) as released_value,
        {{ of }} filter (where is_today) as current_value
    from (
        select
            release,
            {{ key }} as subject,
            {{ value }} as value,
            false as is_today
        from {{ source('released', table_name) }}
        where {{ kept }}
        union all
        select
            releases.release,
            current_rows.*,
            true as is_today
        from (select {{ key }} as subject, {{ value }} as value from {{ today }} where {{ kept }})
            as current_rows
        cross join {{ source('released', 'releases') }} as releases
    )
    group by release, subject
    having released_value is distinct from current_value
{%- endmacro %}
