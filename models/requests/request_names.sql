select distinct
    source,
    provider,
    model as name
from {{ ref('stg_requests') }}
