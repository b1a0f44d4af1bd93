{# One of the tables that a Python model packed into its single row with `pack_tables`. #}
{% macro unpack(fit, table_name) -%}
    select unnest({{ table_name }}, max_depth := 2) from {{ fit }}
{%- endmacro %}
