-- How fast does a fixed score get cheaper, on each benchmark?
select
    unit,
    dataset,
    benchmark,
    quarterly_decline,
    low,
    high,
    most_influential_model,
    first_date,
    last_date,
    reason
from {{ ref('frontier_rates') }}
where estimator = 'model_free'
order by unit asc, dataset asc, quarterly_decline desc
