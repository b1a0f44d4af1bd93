with estimates as (
    select
        {{ frontier_name('frontiers') }},
        frontiers.first_date,
        frontiers.last_date,
        frontiers.n_models,
        'model_free' as estimator,
        cast(null as varchar) as form,
        rates.rate,
        rates.n_points,
        case
            when rates.rate is null
                then coalesce(frontiers.reason, 'no level was reached early enough to see it change')
        end as reason
    from {{ ref('frontiers') }} as frontiers
    left join {{ ref('frontier_sensitivity') }} as rates
        on
            ({{ frontier_name('frontiers') }}) = ({{ frontier_name('rates') }})
            and rates.estimator = 'model_free'
            and rates.variant_kind = 'default'
    union all
    select
        {{ frontier_name('frontiers') }},
        frontiers.first_date,
        frontiers.last_date,
        frontiers.n_models,
        fitted.estimator,
        fitted.form,
        fitted.rate,
        fitted.n_points,
        fitted.reason
    from ({{ unpack(ref('frontier_fit'), 'rates') }}) as fitted
    inner join {{ ref('frontiers') }} as frontiers on fitted.frontier_id = frontiers.frontier_id
)

select
    estimates.*,
    {{ quarterly_decline('estimates.rate') }} as quarterly_decline,
    exp(-estimates.rate) as yearly_factor,
    {{ sensitivity_ranges('estimates.rate', 'variants') }}
from estimates
left join {{ ref('frontier_sensitivity') }} as variants
    on
        ({{ frontier_name('estimates') }}) = ({{ frontier_name('variants') }})
        and estimates.estimator = variants.estimator
        and estimates.form is not distinct from variants.form
group by all
order by estimates.dataset, estimates.benchmark, estimates.unit, estimates.estimator, estimates.form
