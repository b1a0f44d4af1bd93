-- Can the capability scale behind the price index be trusted?
select
    inference,
    disposition,
    evidence
from {{ ref('validity_audit') }}
order by step
