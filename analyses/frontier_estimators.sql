-- Do the frontier models agree on the average quarterly decline?
select
    unit,
    dataset,
    estimator,
    any_value(quarterly_decline) filter (form is null) as model_free,
    any_value(quarterly_decline) filter (form = 'linear') as linear,
    any_value(quarterly_decline) filter (form = 'quadratic') as quadratic,
    any_value(quarterly_decline) filter (form = 'box_tidwell') as box_tidwell
from {{ ref('frontier_averages') }}
group by unit, dataset, estimator
order by unit asc, dataset asc, estimator desc
