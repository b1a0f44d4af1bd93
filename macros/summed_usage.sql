{# The token and dollar columns of a spend table, each summed under its own name. #}
{% macro summed_usage() -%}
    {% for column in [
        'calls', 'fresh_input_tokens', 'cache_read_tokens', 'cache_write_tokens', 'output_tokens',
        'reasoning_tokens',
    ] -%}
        cast(sum({{ column }}) as bigint) as {{ column }},
    {% endfor -%}
    {% for column in [
        'fresh_input_usd', 'cache_read_usd', 'cache_write_usd', 'output_usd', 'reasoning_usd',
        'cache_saving_usd', 'list_cost_usd', 'billed_usd', 'cost_usd',
    ] -%}
        {{ usd('sum(' ~ column ~ ')') }} as {{ column }}{{ ',' if not loop.last }}
    {% endfor -%}
{%- endmacro %}
