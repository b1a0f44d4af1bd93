-- A budget curve is placed by its full run, which is the one that the user paid for. Placing it
-- needs no release date.
with own_runs as (
    select *
    from {{ ref('frontier_runs') }}
    where is_own and coalesce(excluded_reason = {{ undated_reason() }}, true)
    qualify
        accuracy > 0
        and budget_tokens is not distinct from first(budget_tokens) over (
            partition by frontier_id, model, effort, provider
            order by budget_tokens desc nulls first
        )
),

-- Raw scores are compared, since two datasets may declare different guess floors.
compared as (
    select
        own_runs.run_id,
        frontiers.dataset as frontier_dataset,
        frontiers.last_date as frontier_date,
        arg_min(corners.run_id, (corners.cost_usd, corners.run_id)) as cheapest_run_id,
        min(corners.valid_from) filter (corners.cost_usd < own_runs.cost_usd) as beaten_on
    from own_runs
    inner join {{ ref('frontiers') }} as frontiers
        on own_runs.benchmark = frontiers.benchmark and own_runs.unit = frontiers.unit
    left join {{ ref('frontier_corners') }} as corners
        on
            ({{ frontier_name('frontiers') }}) = ({{ frontier_name('corners') }})
            and {{ reachable('own_runs.score') }} <= corners.score
    where frontiers.n_runs > 0
    group by own_runs.run_id, frontiers.dataset, frontiers.last_date
)

select
    {{ frontier_name('own_runs') }},
    own_runs.run_id,
    own_runs.model,
    own_runs.effort,
    own_runs.provider,
    own_runs.score,
    own_runs.cost_usd,
    compared.frontier_dataset,
    compared.frontier_date,
    cheapest.model as cheapest_model,
    cheapest.cost_usd as cheapest_cost_usd,
    own_runs.cost_usd / cheapest.cost_usd as times_cheapest,
    compared.beaten_on,
    coalesce((compared.frontier_date - compared.beaten_on) / (365.25 / 12), 0) as months_behind
from compared
inner join own_runs on compared.run_id = own_runs.run_id
left join {{ ref('frontier_runs') }} as cheapest on compared.cheapest_run_id = cheapest.run_id
order by own_runs.run_id, compared.frontier_dataset
