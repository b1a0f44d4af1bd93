{# Two rows are about one name as a source spells it. A null provider must match itself. #}
{% macro same_name(one, other, column='name') -%}
    {{ one }}.source = {{ other }}.source
    and {{ one }}.provider is not distinct from {{ other }}.provider
    and {{ one }}.{{ column }} = {{ other }}.name
{%- endmacro %}
