with results as (
    select
        results.* exclude (rate),  -- noqa: RF02
        results.rate as divergence,
        specs.window_months,
        specs.sample,
        specs.correction
    from ({{ unpack(ref('index_fit'), 'divergence') }}) as results
    inner join {{ ref('index_specs') }} as specs
        on results.spec = specs.spec and specs.unit = 'task'
)

select
    * exclude (sample, correction),
    window_months is not distinct from
    max(window_months) filter (where n_months >= {{ var('divergence_min_months') }})
        over (partition by sample, correction) as is_selected
from results
order by spec, route
