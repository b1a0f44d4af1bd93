select *
from {{ ref('budget_curves') }}
qualify
    cost_usd < lag(cost_usd) over (
        partition by workload, provider, model, effort order by budget_tokens nulls last
    ) - 1e-9
