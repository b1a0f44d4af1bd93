{# Of the variants in `scored` that a name matches, the one that it most likely means comes first:
   the same spelling, the same effort, no stated effort, then the efforts that are usual defaults. #}
{% macro variant_order(name, effort) -%}
    scored.model_id != {{ name }},
    scored.effort is distinct from {{ effort }},
    scored.effort is not null,
    scored.effort != 'medium',
    scored.effort != 'high',
    scored.model_id
{%- endmacro %}
