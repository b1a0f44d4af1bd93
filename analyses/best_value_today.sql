-- Which models does no cheaper model beat, in the index's last month?
select
    model_id,
    maker,
    usd_per_mtok,
    theta,
    theta_se
from {{ ref('index_sample') }}
where month = (select max(latest.month) from {{ ref('index_sample') }} as latest)
qualify theta = max(theta) over (order by usd_per_mtok)
order by usd_per_mtok
