{# Ends for a span that has none, so that a range join needs no null checks. #}
{% macro earliest_time() -%}
    timestamp '0001-01-01 00:00:00'
{%- endmacro %}

{% macro latest_time() -%}
    timestamp '9999-12-31 00:00:00'
{%- endmacro %}
