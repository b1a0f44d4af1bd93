select
    source,
    month,
    provider,
    count(*) as n_endpoints,
    count(*) filter (where reason is null) as n_observed,
    count(*) filter (where not is_captured and reason != 'retired') as n_not_captured,
    count(*) filter (where reason = 'no posted price') as n_unpriced,
    count(*) filter (where reason = 'quarantined') as n_quarantined,
    count(*) filter (where reason = 'retired') as n_retired,
    n_observed / nullif(n_endpoints - n_retired, 0) as observed_share,
    bool_or(is_prologue) as is_prologue
from {{ ref('endpoint_months') }}
group by source, month, provider
order by source, provider, month
