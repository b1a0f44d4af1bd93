with nominal as (
    select
        series,
        cast(date_trunc('month', month) as date) as month,
        sum(usd) as nominal_usd,
        min(credit) as credit
    from ({{ seed_with_workspace_rows('nominal_spending') }})
    group by all
),

levels as (
    select *
    from {{ ref('index_series') }}
    where spec = 'headline' and estimator in ('matched', 'rolling') and level is not null
),

deflators as (
    select distinct
        unit,
        estimator
    from {{ ref('index_rates') }}
    where
        spec = 'headline' and estimator in ('matched', 'rolling')
        and (unit = 'token' or rate is not null)
),

joined as (
    select
        nominal.*,
        deflators.*,
        levels.level,
        min(levels.month) over same_series as base_month,
        arg_min(levels.level, levels.month) over same_series as base_level
    from nominal
    cross join deflators
    left join levels
        on
            nominal.month = levels.month
            and deflators.unit = levels.unit
            and deflators.estimator = levels.estimator
    window same_series as (partition by nominal.series, deflators.unit, deflators.estimator)
)

select
    series,
    month,
    unit,
    estimator,
    nominal_usd,
    nominal_usd * base_level / level as real_usd,
    base_month,
    credit,
    case when level is null then 'the index has no level for this month' end as reason
from joined
order by series, unit, estimator, month
