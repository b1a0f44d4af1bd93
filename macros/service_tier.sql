{# One name for each service tier, however a log or a catalogue spells it. #}
{% macro service_tier(column) -%}
    case
        when {{ column }} is null then 'standard'
        when lower({{ column }}) in ('', 'default', 'auto', 'on_demand', 'standard_only')
            then 'standard'
        when lower({{ column }}) = 'batches' then 'batch'
        when lower({{ column }}) = 'on_demand_flex' then 'flex'
        when lower({{ column }}) = 'on_demand_priority' then 'priority'
        else lower({{ column }})
    end
{%- endmacro %}
