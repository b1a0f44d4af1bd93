{# Money is summed as a decimal, so that totals do not depend on the order of the rows. #}
{% macro usd(amount) -%}
    cast({{ amount }} as decimal(24, 12))
{%- endmacro %}
