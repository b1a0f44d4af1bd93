{# The token classes, each with its cost. Reasoning is part of output. #}
{% macro usage_columns() -%}
    fresh_input_tokens cache_read_tokens cache_write_tokens output_tokens reasoning_tokens
    fresh_input_usd cache_read_usd cache_write_usd output_usd reasoning_usd
{%- endmacro %}

{# A sum that is unknown if any of its parts is. #}
{% macro sum_if_known(column) -%}
    case when count({{ column }}) = count(*) then sum({{ column }}) end
{%- endmacro %}

{# Provider and effort may be null, which must match itself. #}
{% macro same_configuration(one, other) -%}
    {{ one }}.workload = {{ other }}.workload
    and {{ one }}.model = {{ other }}.model
    and {{ one }}.provider is not distinct from {{ other }}.provider
    and {{ one }}.effort is not distinct from {{ other }}.effort
{%- endmacro %}
