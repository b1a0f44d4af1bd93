with estimates as (
    select
        {{ frontier_name('frontiers') }},
        'model_free' as estimator,
        rates.rate,
        rates.n_points,
        case
            when frontiers.reason is not null then frontiers.reason
            when rates.rate is null then 'no level was reached early enough to see it change'
        end as reason
    from {{ ref('frontiers') }} as frontiers
    left join {{ ref('frontier_sensitivity') }} as rates
        on
            ({{ frontier_name('frontiers') }}) = ({{ frontier_name('rates') }})
            and rates.estimator = 'model_free'
            and rates.variant_kind = 'default'
    union all by name
    {{ fitted_table(ref('frontier_fit'), ref('frontiers'), 'rates') }}
)

select
    estimates.*,
    frontiers.first_date,
    frontiers.last_date,
    frontiers.n_models,
    {{ quarterly_decline('estimates.rate') }} as quarterly_decline,
    exp(-estimates.rate) as yearly_factor,
    {{ sensitivity_ranges('estimates.rate', 'variants') }}
from estimates
inner join {{ ref('frontiers') }} as frontiers
    on ({{ frontier_name('estimates') }}) = ({{ frontier_name('frontiers') }})
left join {{ ref('frontier_sensitivity') }} as variants
    on
        ({{ frontier_name('estimates') }}) = ({{ frontier_name('variants') }})
        and estimates.estimator = variants.estimator
        and estimates.form is not distinct from variants.form
group by all
order by estimates.dataset, estimates.benchmark, estimates.unit, estimates.estimator, estimates.form
