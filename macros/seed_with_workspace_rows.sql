{# A seed marked `extensible`, plus the rows of the workspace's CSV file of the same name. #}
{% macro seed_with_workspace_rows(name) -%}
    select
        *,
        false as is_from_workspace
    from {{ ref(name) }}
    union all by name
    select
        *,
        true as is_from_workspace
    from workspace.{{ name }}
{%- endmacro %}
