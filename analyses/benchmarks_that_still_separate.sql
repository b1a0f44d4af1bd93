-- Which benchmarks still separate today's best models?
select
    benchmark,
    release_date,
    n_frontier_cells,
    median_share_of_ceiling,
    interquartile_range
from {{ ref('benchmark_saturation') }}
where is_default_margin and separates_frontier
order by interquartile_range desc, benchmark asc
