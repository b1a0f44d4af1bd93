with by_benchmark as (
    select
        {{ frontier_name('frontiers') }},
        fitted.quarters,
        fitted.rate,
        fitted.n_levels
    from ({{ unpack(ref('frontier_fit'), 'since_debut') }}) as fitted
    inner join {{ ref('frontiers') }} as frontiers on fitted.frontier_id = frontiers.frontier_id
),

-- Only benchmarks that reach the last quarter are averaged, so that the set stays the same.
averaged as (
    select
        dataset,
        unit,
        quarters,
        rate,
        n_levels
    from by_benchmark
    where not {{ is_theta('by_benchmark') }}
    qualify
        max(quarters) over (partition by dataset, benchmark, unit)
        = max(quarters) over (partition by dataset, unit)
),

together as (
    select
        *,
        1 as n_benchmarks
    from by_benchmark
    union all by name
    select
        dataset,
        unit,
        quarters,
        avg(rate order by rate) as rate,
        sum(n_levels) as n_levels,
        count(*) as n_benchmarks
    from averaged
    group by dataset, unit, quarters
)

select
    * replace (cast(n_levels as bigint) as n_levels),
    {{ quarterly_decline('rate') }} as quarterly_decline
from together
order by dataset, unit, benchmark, quarters
