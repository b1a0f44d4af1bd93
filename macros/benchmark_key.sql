{# What is left of a benchmark's name without case, separators and Epoch's `_external`. #}
{% macro benchmark_key(column) -%}
    regexp_replace(lower({{ column }}), '_external$|[\s_./()''-]', '', 'g')
{%- endmacro %}
