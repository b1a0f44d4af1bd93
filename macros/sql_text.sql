{# A setting as a SQL string literal, so that a quote in it stays text. #}
{% macro sql_text(value) -%}
    '{{ (value | string).replace("'", "''") }}'
{%- endmacro %}
