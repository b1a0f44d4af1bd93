-- A workspace can add composites, so their rows are checked as any input is.
select
    scale,
    benchmark,
    case
        when not (weight > 0 and isfinite(weight)) then 'its weight must be above zero'
        when zero_at = full_at then 'zero_at and full_at must differ'
        when count(*) over (partition by scale, benchmark_key) > 1 then 'it is listed twice'
    end as fault
from {{ ref('composite_components') }}
qualify fault is not null
