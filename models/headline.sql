{{ config(tags=['market']) }}

with market as (
    select
        rates.*,
        specs.source
    from {{ ref('index_rates') }} as rates
    inner join
        {{ ref('index_specs') }} as specs
        on rates.spec = specs.spec and rates.unit = specs.unit
),

period as (
    select
        source,
        first_month,
        last_month
    from market
    where spec = 'headline' and unit = 'token' and estimator = 'matched'
),

-- Frontiers measured on the bridge's own months, and averaged over benchmarks in logs.
frontier_variants as (
    select
        *,
        max(rate) filter (where variant_kind = 'default')
            over (partition by dataset, benchmark, unit)
            as own_rate
    from ({{ frontier_rates_between(
        ref('frontier_changes'),
        '(select period.first_month from period)',
        '(select last_day(period.last_month) from period)'
    ) }})
    where variant_kind != 'grid' and (unit = 'task' or benchmark = 'theta')
),

covering as (
    select variants.*
    from frontier_variants as variants
    cross join period
    qualify
        max(variants.last_date - variants.first_date) filter (
            where variants.variant_kind = 'default'
        )
            over (partition by variants.dataset, variants.benchmark, variants.unit)
        >= {{ var('bridge_min_coverage') }} * (period.last_month - period.first_month)
),

frontier_means as (
    select
        dataset,
        unit,
        avg(rate order by benchmark) as rate,
        count(*) as n_benchmarks
    from covering
    where variant_kind = 'default'
    group by dataset, unit
),

shifts as (
    select
        dataset,
        unit,
        sum(rate - own_rate order by benchmark) as shift
    from covering
    group by dataset, unit, variant_kind, variant
),

frontier_steps as (
    select
        if(means.unit = 'token', 4, 5) as step,
        means.dataset as source,
        means.unit,
        means.rate,
        means.rate + min(shifts.shift) / means.n_benchmarks as low,
        means.rate + max(shifts.shift) / means.n_benchmarks as high,
        period.first_month,
        period.last_month
    from frontier_means as means
    inner join shifts on means.dataset = shifts.dataset and means.unit = shifts.unit
    cross join period
    where means.unit = 'task' or means.dataset = period.source
    group by
        means.dataset, means.unit, means.rate, means.n_benchmarks, period.first_month,
        period.last_month
    qualify
        row_number()
            over (partition by means.unit order by means.n_benchmarks desc, means.dataset asc)
        = 1
),

index_steps as (
    select
        *,
        case (spec, unit, estimator)
            when ('headline', 'token', 'matched') then 1
            when ('headline', 'token', 'rolling') then 2
            when ('current_models', 'token', 'rolling') then 3
        end as step
    from market
),

found as (
    select * from index_steps
    union all by name
    select * from frontier_steps
),

steps (step, measure, question, if_missing) as (
    values
        (1, 'matched model', 'How has the price of the same model changed?', null),
        (2, 'quality adjusted', 'How has the price of the same capability changed?', null),
        (3, 'current models', 'And among models at most a year old?', 'its spec is missing'),
        (
            4, 'cheapest at each capability', 'And for a buyer who always takes the cheapest?',
            'too few months have both prices and scores'
        ),
        (
            5, 'cheapest per task', 'And counting the tokens that a task takes?',
            'no runs cover this period: import runs or graded requests'
        )
),

bridge as (
    select
        cast(steps.step as bigint) as step,
        steps.measure,
        steps.question,
        if(steps.step = 5, 'task', 'token') as unit,
        found.source,
        found.rate,
        found.low,
        found.high,
        found.first_month,
        found.last_month,
        if(steps.step <= 3, '95% bootstrap', 'leave one model out') as range_kind,
        case
            when found.first_month = lag(found.first_month) over (order by steps.step)
                then found.rate - lag(found.rate) over (order by steps.step)
        end as change_from_previous,
        case when found.rate is null then coalesce(found.reason, steps.if_missing) end as reason
    from steps
    left join found on steps.step = found.step
),

beside_bridge as (
    select
        if(estimator = 'wedge', 'wedge', 'quality adjusted per task') as measure,
        if(
            estimator = 'wedge',
            'How much of the fall do matched models miss?',
            'How has the price of a task changed at the same capability?'
        ) as question,
        * exclude (spec, estimator, n_dropped_draws),
        '95% bootstrap' as range_kind
    from market
    where spec = 'headline' and (unit, estimator) in (('token', 'wedge'), ('task', 'rolling'))
    union all by name
    select
        'frontier: ' || dataset as measure,
        'How fast has the cheapest way to a benchmark score become cheaper?' as question,
        unit,
        dataset as source,
        rate,
        4 * ln(1 - high) as low,
        4 * ln(1 - low) as high,
        cast(date_trunc('month', first_date) as date) as first_month,
        cast(date_trunc('month', last_date) as date) as last_month,
        'leave one model out' as range_kind
    from {{ ref('frontier_averages') }}
    where estimator = 'model_free'
)

select
    *,
    if(measure = 'wedge', null, exp(rate) - 1) as yearly_change
from (
    select * from bridge
    union all by name
    select * from beside_bridge
)
order by
    step asc nulls last, measure = 'wedge' desc, starts_with(measure, 'frontier'), measure, unit asc
