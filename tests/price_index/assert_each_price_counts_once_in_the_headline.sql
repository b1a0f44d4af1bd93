select
    month,
    endpoint,
    sum(weight) as total_weight
from {{ ref('index_sample') }}
group by month, endpoint
having abs(total_weight - 1) > 1e-9
