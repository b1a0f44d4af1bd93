{% if var('as_of') %}
    select
        cast({{ sql_text(var('as_of')) }} as date) as as_of,
        exists({{ scores_by_release_date(as_of_cutoff()) }}) as is_approximate
{% else %}
    select
        cast(null as date) as as_of,
        false as is_approximate
{% endif %}
