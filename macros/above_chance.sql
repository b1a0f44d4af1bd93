{# A score as a share of the way from guessing to the ceiling. Null if the two leave no room. #}
{% macro above_chance(score, guess_floor, ceiling) -%}
    case
        when coalesce({{ ceiling }}, 1) > coalesce({{ guess_floor }}, 0) then least(1, greatest(
            0,
            ({{ score }} - coalesce({{ guess_floor }}, 0))
            / (coalesce({{ ceiling }}, 1) - coalesce({{ guess_floor }}, 0))
        ))
    end
{%- endmacro %}
