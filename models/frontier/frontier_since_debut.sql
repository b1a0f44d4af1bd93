with by_benchmark as (
    {{ fitted_table(ref('frontier_fit'), ref('frontiers'), 'since_debut') }}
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
    where not {{ is_theta() }}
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
