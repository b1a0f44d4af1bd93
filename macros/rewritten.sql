{# A text after each (pattern, replacement) pair in turn. #}
{% macro rewritten(text, rules) -%}
    {%- for _ in rules %}regexp_replace({% endfor %}{{ text }}
    {%- for pattern, replacement in rules %}, '{{ pattern }}', '{{ replacement }}', 'g'){% endfor %}
{%- endmacro %}
