{# A scored model's id without the suffix by which Epoch marks its effort or thinking budget. #}
{% macro without_effort(model_id) -%}
    regexp_replace({{ model_id }}, '_(high|low|medium|none|xhigh|max|minimal|unknown|\d+K)$', '')
{%- endmacro %}
