-- Which monthly series should deflate spending on AI?
select
    month,
    level,
    low,
    high
from {{ ref('index_series') }}
where spec = 'headline' and unit = 'token' and estimator = 'rolling' and month >= base_month
order by month
