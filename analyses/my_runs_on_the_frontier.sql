-- How far are my runs from the cheapest way to the same score?
select
    benchmark,
    model,
    effort,
    score,
    cost_usd,
    frontier_dataset,
    cheapest_model,
    times_cheapest,
    months_behind
from {{ ref('frontier_standings') }}
order by benchmark asc, frontier_dataset asc, times_cheapest desc
