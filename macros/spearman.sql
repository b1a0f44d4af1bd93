{# A rank from 1, where ties share their mean rank. #}
{% macro mid_rank(column, partition) -%}
    (
        rank() over (partition by {{ partition }} order by {{ column }})
        + (count(*) over (partition by {{ partition }}, {{ column }}) - 1) / 2
    )
{%- endmacro %}

{# The columns `n_models`, `spearman` and `reason`, aggregated from two columns of mid-ranks. #}
{% macro spearman_columns(rank_a, rank_b) -%}
    {%- set min_models = 5 -%}
    count({{ rank_a }}) as n_models,
    case
        when n_models < {{ min_models }} then 'fewer than {{ min_models }} shared models'
        when min({{ rank_a }}) = max({{ rank_a }}) or min({{ rank_b }}) = max({{ rank_b }})
            then 'all shared models are tied'
    end as reason,
    case
        when reason is null then round(corr({{ rank_a }}, {{ rank_b }}), 10)
    end as spearman
{%- endmacro %}
