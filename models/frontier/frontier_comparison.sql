with technologies as (
    select
        technology,
        first_year,
        last_year,
        -ln(yearly_factor) as rate
    from {{ ref('technology_price_declines') }}
)

select
    averages.dataset,
    averages.unit,
    averages.rate as frontier_rate,
    technologies.*,
    averages.rate / technologies.rate as times_faster
from {{ ref('frontier_averages') }} as averages
cross join technologies
where averages.estimator = 'model_free'
order by averages.dataset, averages.unit, technologies.rate
