-- How far does the quality-adjusted rate move when one choice changes?
select
    description,
    rate,
    reference_rate,
    difference,
    difference_low,
    difference_high,
    first_month
from {{ ref('index_sensitivity') }}
order by abs(difference) desc nulls last
