{# A 64-bit hash of some columns, which the two engines name differently. #}
{% macro row_hash(columns) -%}
    {{ 'xxhash64' if target is defined and target.type == 'spark' else 'hash' }}({{ columns }})
{%- endmacro %}
