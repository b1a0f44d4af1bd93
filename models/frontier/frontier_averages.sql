-- Theta already sums up the benchmarks, so it is not averaged with them.
with rates as (
    select *
    from {{ ref('frontier_rates') }}
    where rate is not null and not {{ is_theta() }}
),

averages as (
    select
        dataset,
        unit,
        estimator,
        form,
        avg(rate order by benchmark) as rate,
        count(*) as n_benchmarks,
        min(first_date) as first_date,
        max(last_date) as last_date
    from rates
    group by dataset, unit, estimator, form
),

-- A model is left out of every benchmark at once. Those where it held no record do not move.
shifts as (
    select
        rates.dataset,
        rates.unit,
        rates.estimator,
        rates.form,
        variants.variant_kind,
        variants.variant,
        sum(variants.rate - rates.rate order by rates.benchmark) as total_shift
    from rates
    inner join {{ ref('frontier_sensitivity') }} as variants
        on
            ({{ frontier_name('rates') }}, rates.estimator, rates.form)
            is not distinct from
            ({{ frontier_name('variants') }}, variants.estimator, variants.form)
    group by all
),

variants as (
    select
        shifts.* exclude (shifts.total_shift),
        averages.rate + shifts.total_shift / averages.n_benchmarks as rate
    from averages
    inner join shifts on {{ same_average('averages', 'shifts') }}
)

select
    averages.*,
    {{ quarterly_decline('averages.rate') }} as quarterly_decline,
    exp(-averages.rate) as yearly_factor,
    {{ sensitivity_ranges('averages.rate', 'variants') }}
from averages
left join variants on {{ same_average('averages', 'variants') }}
group by all
order by averages.dataset, averages.unit, averages.estimator, averages.form
