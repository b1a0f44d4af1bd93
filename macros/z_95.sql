{# Standard errors on each side of a 95% interval. #}
{% macro z_95() -%}
    1.959964
{%- endmacro %}
