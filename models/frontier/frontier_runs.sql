with release_dates as (
    select
        source,
        name,
        min(release_date) as release_date
    from {{ ref('crosswalk') }}
    where provider is null
    group by source, name
),

runs as (
    select
        -- That name is kept for the budget curves.
        if(given.dataset = 'requests', 'requests (as runs)', given.dataset) as dataset,
        given.benchmark,
        'task' as unit,
        given.model,
        given.effort,
        given.budget_tokens,
        coalesce(given.release_date, release_dates.release_date) as available_from,
        given.accuracy as score,
        given.guess_floor,
        given.cost_usd,
        given.n_samples,
        not given.is_embedded as is_own,
        concat_ws(', line ', given.file_name, given.file_line) as origin,
        given.excluded_reason
    from {{ ref('stg_runs') }} as given
    left join release_dates
        on given.source = release_dates.source and given.model = release_dates.name
    union all by name
    select
        'requests' as dataset,
        benchmark,
        'task' as unit,
        model,
        effort,
        budget_tokens,
        provider,
        case when release_date is not null then greatest(release_date, price_cut_on) end
            as available_from,
        score,
        guess_floor,
        cost_usd,
        n_samples,
        true as is_own,
        'workload ' || workload as origin,
        excluded_reason
    from {{ ref('budget_curves') }}
    union all by name
    select
        *,
        'token' as unit,
        false as is_own
    from {{ ref('listed_runs') }}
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
            score, provider, origin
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
        when coalesce(cost_usd, 0) <= 0 then 'the cost is zero or unknown'
        when available_from is null then {{ undated_reason() }}
        -- A mistyped year would stretch every grid over centuries.
        when year(available_from) not between 2010 and 2060 then 'the release date is not plausible'
    end as excluded_reason
from named
