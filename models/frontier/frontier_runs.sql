with runs as (
    select
        dataset,
        benchmark,
        'task' as unit,
        model,
        effort,
        budget_tokens,
        release_date as available_from,
        accuracy as score,
        guess_floor,
        cost_usd,
        n_samples,
        not is_embedded as is_own,
        concat_ws(', line ', file_name, file_line) as origin,
        excluded_reason,
        cast(null as varchar) as provider,
        cast(null as date) as seen_until
    from {{ ref('stg_runs') }}
),

named as (
    select
        runs.* replace (
            coalesce(names.benchmark, runs.benchmark) as benchmark,
            coalesce(runs.guess_floor, names.guess_floor, 0) as guess_floor
        )
    from runs
    left join {{ ref('benchmark_names') }} as names
        on names.benchmark_key = {{ benchmark_key('runs.benchmark') }}
)

select
    row_number() over (
        order by
            dataset, benchmark, unit, model, effort, available_from, budget_tokens, cost_usd,
            score, origin
    ) as run_id,
    dense_rank() over (order by dataset, benchmark, unit) as frontier_id,
    * exclude (excluded_reason),
    -- Rounded, so that equal scores stay equal however they were summed.
    case
        when guess_floor < 1 and score is not null
            then round((greatest(score, guess_floor) - guess_floor) / (1 - guess_floor), 12)
    end as accuracy,
    case
        when excluded_reason is not null then excluded_reason
        when score is null then 'the score is unknown'
        when guess_floor >= 1 then 'guessing gets a perfect score'
        when coalesce(cost_usd, 0) <= 0 then 'the cost is unknown'
        when available_from is null then 'no release date is given, and the crosswalk has none'
    end as excluded_reason
from named
