{# The Shapley value of `factor` in a product of `factors`, each two columns, NAME_a and NAME_b:
   its part of the product at A less the product at B.

   It is the factor's change times the mean product of the others along the straight line from B to
   A. That product is a polynomial, whose mean Boole's rule gives exactly for up to six factors. #}
{% macro shapley_value(factor, factors) -%}
    ({{ factor }}_a - {{ factor }}_b) * (
        {%- for weight in [7, 32, 12, 32, 7] %}
            {%- set share = loop.index0 / 4 %}
            {{ '+ ' if not loop.first }}{{ weight }}
            {%- for other in factors if other != factor %}
                * ({{ share }} * {{ other }}_a + {{ 1 - share }} * {{ other }}_b)
            {%- endfor %}
        {%- endfor %}
    ) / 90
{%- endmacro %}
