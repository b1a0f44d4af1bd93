with last_release as (
    select releases.release
    from {{ source('released', 'releases') }} as releases
    inner join {{ source('released', 'unrevised_index') }} as series
        on releases.release = series.release
    {% if var('as_of') %}where releases.published_at < {{ as_of_cutoff() }}{% endif %}
    order by series.month desc, releases.published_at desc
    limit 1
),

frozen as (
    select
        series.estimator,
        series.month,
        series.level,
        coalesce(series.first_release, series.release) as first_release
    from {{ source('released', 'unrevised_index') }} as series
    inner join last_release on series.release = last_release.release
),

ends as (
    select
        estimator,
        max(month) as month,
        arg_max(level, month) as level
    from frozen
    group by estimator
),

today as (
    select *
    from {{ ref('index_series') }}
    where spec = 'headline' and unit = 'token' and estimator in ('matched', 'rolling')
),

-- Today's levels are scaled to meet the last frozen one, so only their movements carry over.
extended as (
    select
        today.estimator,
        today.month,
        today.level * if(ends.month is null, 1, ends.level / link.level) as level
    from today
    left join ends on today.estimator = ends.estimator
    left join today as link on ends.estimator = link.estimator and ends.month = link.month
    where ends.month is null or today.month > ends.month
)

select * from frozen
union all by name
select * from extended
where level is not null
order by estimator, month
