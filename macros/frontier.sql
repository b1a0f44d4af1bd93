{# The columns that name a frontier. #}
{% macro frontier_name(relation) -%}
    {{ relation }}.dataset, {{ relation }}.benchmark, {{ relation }}.unit
{%- endmacro %}

{# A yearly change in log cost, as the share by which cost falls in a quarter. #}
{% macro quarterly_decline(rate) -%}
    1 - exp({{ rate }} / 4)
{%- endmacro %}

{% macro log_odds(accuracy) -%}
    ln({{ accuracy }} / (1 - {{ accuracy }}))
{%- endmacro %}

{% macro from_log_odds(value) -%}
    1 / (1 + exp(-({{ value }})))
{%- endmacro %}

{# The accuracy a share of the way from `low` to `high`, in equal steps of accuracy or of logit. #}
{% macro level_between(low, high, share, in_logits) -%}
    case
        when {{ in_logits }} then {{ from_log_odds(
            log_odds(low) ~ ' * (1 - ' ~ share ~ ') + ' ~ log_odds(high) ~ ' * ' ~ share
        ) }}
        else {{ low }} + ({{ high }} - {{ low }}) * {{ share }}
    end
{%- endmacro %}

{# A level can equal a score of k out of n, and rounding must not decide whether it is reached. #}
{% macro reachable(level) -%}
    {{ level }} - 1e-9
{%- endmacro %}

{% macro frontier_years(day) -%}
    ({{ day }} - cast({{ sql_text(var('frontier_time_origin')) }} as date)) / 365.25
{%- endmacro %}

{# The day in which a time falls. The inverse of `frontier_years`. #}
{% macro frontier_day(years) -%}
    cast({{ sql_text(var('frontier_time_origin')) }} as date)
    + cast(floor(({{ years }}) * 365.25 + 1e-6) as integer)
{%- endmacro %}

{# Model-free rates over the quarters that start and end within two dates, given as SQL: one row
   per frontier and variant. #}
{% macro frontier_rates_between(changes, first_date, last_date) -%}
    select
        {{ frontier_name('changes') }},
        changes.variant_kind,
        changes.variant,
        sum(changes.rate * changes.n_levels order by changes.start_date)
        / sum(changes.n_levels) as rate,
        cast(sum(changes.n_levels) as bigint) as n_points,
        min(changes.start_date) as first_date,
        max(changes.end_date) as last_date
    from {{ changes }} as changes
    where changes.start_date >= {{ first_date }} and changes.end_date <= {{ last_date }}
    group by {{ frontier_name('changes') }}, changes.variant_kind, changes.variant
{%- endmacro %}

{# Aggregates over the `variants` of a rate. Leaving out a model that never held a level changes
   nothing, so the range always takes in the rate itself. #}
{% macro sensitivity_ranges(rate, variants) -%}
    {%- set left_out = "filter (" ~ variants ~ ".variant_kind = 'left_out')" -%}
    {%- for end, extreme, widen in [('low', 'max', 'greatest'), ('high', 'min', 'least')] %}
        case when count(*) {{ left_out }} > 0 then {{ quarterly_decline(
            widen ~ '(any_value(' ~ rate ~ '), ' ~ extreme ~ '(' ~ variants ~ '.rate) ' ~ left_out ~ ')'
        ) }} end as {{ end }},
        {{ quarterly_decline(
            extreme ~ '(' ~ variants ~ ".rate) filter (" ~ variants ~ ".variant_kind = 'grid')"
        ) }} as grid_{{ end }},
    {%- endfor %}
    arg_max({{ variants }}.variant, (abs({{ variants }}.rate - {{ rate }}), {{ variants }}.variant))
    filter ({{ variants }}.variant_kind = 'left_out' and abs({{ variants }}.rate - {{ rate }}) > 1e-9)
        as most_influential_model
{%- endmacro %}

{# One of the tables packed in `frontier_fit`, with each frontier's name in place of its number. #}
{% macro fitted_table(fit, frontiers, table_name) -%}
    select
        {{ frontier_name('frontiers') }},
        fitted.* exclude (fitted.frontier_id)
    from ({{ unpack(fit, table_name) }}) as fitted
    inner join {{ frontiers }} as frontiers on fitted.frontier_id = frontiers.frontier_id
{%- endmacro %}

{% macro is_theta(relation=none) -%}
    {%- set prefix = relation ~ '.' if relation else '' -%}
    ({{ prefix }}benchmark = 'theta' and {{ prefix }}unit = 'token')
{%- endmacro %}

{# The days on which a frontier is drawn: every so many months from January, and its last day. #}
{% macro frontier_chart_days(frontiers, months) -%}
    select distinct
        frontier_id,
        least(cast(month as date), last_date) as day
    from (
        select
            *,
            unnest(generate_series(
                date_trunc('year', first_date),
                last_date + interval {{ months }} month,
                interval {{ months }} month
            )) as month
        from {{ frontiers }}
    )
    where month >= first_date
{%- endmacro %}

{% macro undated_reason() -%}
    'no release date is given, and the crosswalk has none'
{%- endmacro %}

{% macro same_average(one, other) -%}
    ({{ one }}.dataset, {{ one }}.unit, {{ one }}.estimator, {{ one }}.form)
    is not distinct from ({{ other }}.dataset, {{ other }}.unit, {{ other }}.estimator, {{ other }}.form)
{%- endmacro %}
