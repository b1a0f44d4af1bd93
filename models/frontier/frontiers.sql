with runs as (
    select
        *,
        excluded_reason is null as is_used,
        is_used and accuracy > 0 and accuracy < 1 as is_interior
    from {{ ref('frontier_runs') }}
),

counted as (
    select
        frontier_id,
        dataset,
        benchmark,
        unit,
        bool_or(is_own) as is_own,
        count(*) filter (is_used) as n_runs,
        count(*) filter (not is_used) as n_excluded_runs,
        count(distinct model) filter (is_used) as n_models,
        min(available_from) filter (is_used) as first_date,
        max(coalesce(observed_until, available_from)) filter (is_used) as last_date,
        min(accuracy) filter (is_used and accuracy > 0) as lowest_accuracy,
        max(accuracy) filter (is_used) as highest_accuracy,
        min(cost_usd) filter (is_used) as lowest_cost_usd,
        max(cost_usd) filter (is_used) as highest_cost_usd,
        min(available_from) filter (is_interior) as interior_first_date,
        max(coalesce(observed_until, available_from)) filter (is_interior) as interior_last_date,
        max(accuracy) filter (is_interior) as interior_highest_accuracy
    from runs
    group by frontier_id, dataset, benchmark, unit
)

select
    counted.*,
    coalesce(names.title, counted.benchmark) as title,
    -- Theta is the logit of its frontier's accuracy, so that grid is even in theta.
    case when {{ is_theta('counted') }} then 'logit_clipped' else 'accuracy_clipped' end
        as default_grid,
    case
        when counted.n_runs = 0 then 'no run can be used'
        when counted.n_models < {{ var('frontier_min_models') }}
            then 'fewer than {{ var("frontier_min_models") }} models have runs that can be used'
        when counted.lowest_accuracy is null then 'no run does better than guessing'
        when
            (counted.last_date - counted.first_date) / 365.25
            < {{ var('frontier_horizon_years') }}
            then 'the history is shorter than {{ var("frontier_horizon_years") }} years'
    end as reason
from counted
left join {{ ref('benchmark_names') }} as names
    on names.benchmark_key = {{ benchmark_key('counted.benchmark') }}
