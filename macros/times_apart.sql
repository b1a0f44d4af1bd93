{# How many times the larger of two positive prices is the smaller. Null if either is. #}
{% macro times_apart(price, other) -%}
    exp(abs(ln({{ price }} / {{ other }})))
{%- endmacro %}

{# The wider of the input and the output gap between two `{input, output}` structs. #}
{% macro prices_apart(prices, others) -%}
    greatest(
        {{ times_apart(prices ~ "['input']", others ~ "['input']") }},
        {{ times_apart(prices ~ "['output']", others ~ "['output']") }}
    )
{%- endmacro %}
