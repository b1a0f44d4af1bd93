select
    source,
    month,
    provider,
    endpoint,
    reason,
    detail,
    is_prologue
from {{ ref('endpoint_months') }}
where reason is not null
order by source, endpoint, month
