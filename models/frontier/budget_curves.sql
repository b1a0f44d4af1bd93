-- The paper's truncation: under a budget, an attempt stops when its output reaches it, pays for
-- what it has used, and scores as a guess. Calls are cut in order.
with calls as materialized (
    select
        curve_key,
        attempt_key,
        workload,
        source,
        provider,
        model,
        effort,
        task,
        timestamp,
        cut_on,
        calls,
        score,
        cost_usd,
        unpriced_reason,
        output_tokens,
        -- A bill has no parts, so it is split as the list cost is.
        cast(cost_usd as double) * cast(output_usd as double)
        / nullif(cast(list_cost_usd as double), 0) as output_usd,
        sum(output_tokens) over (
            partition by attempt_key order by call_index, timestamp, file_name, file_line
            rows unbounded preceding
        ) - output_tokens as earlier_tokens
    from {{ ref('graded_calls') }}
),

attempts as (
    select
        curve_key,
        attempt_key,
        workload,
        provider,
        model,
        effort,
        task,
        min(source) as source,
        max(timestamp) as last_at,
        max(cut_on) as cut_on,
        cast(avg(cast(score as decimal(12, 9))) as double) as score,
        sum(output_tokens) as output_tokens,
        count(cost_usd) = count(*) and sum(cost_usd) > 0 as is_priced,
        min(unpriced_reason) filter (cost_usd is null) as unpriced_reason,
        count(output_usd) = count(*) as has_token_costs,
        count(*) > 1 or coalesce(max(calls) > 1, false) as has_several_calls,
        count(*) filter (calls = 1) = count(*) as has_row_per_call,
        -- Each task counts once, however often it was tried.
        1 / greatest(1, count(task) filter (is_priced) over (partition by curve_key, task))
            as weight
    from calls
    group by curve_key, attempt_key, workload, provider, model, effort, task
),

agentic as (
    select coalesce(names.benchmark, listed.benchmark) as benchmark
    from ({{ seed_with_workspace_rows('agentic_benchmarks') }}) as listed
    left join {{ ref('benchmark_names') }} as names
        on names.benchmark_key = {{ benchmark_key('listed.benchmark') }}
),

counted as (
    select
        curve_key,
        workload,
        provider,
        model,
        effort,
        min(source) as source,
        coalesce(max(last_at), {{ latest_time() }} - interval 1 day) as last_at,
        max(cut_on) as cut_on,
        count(*) as n_attempts,
        count(*) filter (is_priced) as n_samples,
        count(distinct task) as n_graded_tasks,
        count(distinct task) filter (is_priced) as n_tasks,
        max(output_tokens) filter (is_priced) as longest_tokens,
        min(unpriced_reason) as unpriced_reason,
        avg(score order by attempt_key) as graded_score,
        bool_and(has_token_costs) filter (is_priced) as has_token_costs,
        bool_and(has_row_per_call) filter (is_priced) as has_row_per_call,
        bool_or(has_several_calls) as has_several_calls
    from attempts
    group by curve_key, workload, provider, model, effort
),

release_dates as (
    select
        counted.curve_key,
        min(scored.release_date) as release_date
    from counted
    inner join {{ ref('dated_crosswalk') }} as matches
        on
            (counted.source, counted.provider, counted.model)
            is not distinct from (matches.source, matches.provider, matches.name)
            and counted.last_at >= matches.valid_from
            and counted.last_at < matches.valid_to
    inner join {{ ref('scored_models') }} as scored on matches.model_id = scored.model_id
    group by counted.curve_key
),

curves as (
    select
        counted.*,
        release_dates.release_date,
        coalesce(names.benchmark, counted.workload) as benchmark_name,
        coalesce(names.guess_floor, 0) as guess_floor,
        case
            when not counted.has_token_costs then 'the cost of its output tokens is unknown'
            when
                not counted.has_row_per_call
                and (
                    bool_or(counted.has_several_calls) over by_workload
                    or benchmark_name in (select agentic.benchmark from agentic)
                )
                then 'its tasks take several calls, and the log has no row for each'
        end as uncut_reason,
        case
            when counted.n_samples = 0
                then coalesce(counted.unpriced_reason, 'the cost is zero or unknown')
            when
                counted.n_tasks
                < {{ var('min_task_coverage') }} * median(counted.n_graded_tasks) over by_workload
                and counted.n_graded_tasks > 0
                then 'too few of the workload''s tasks were run and priced'
            when
                counted.n_graded_tasks = 0
                and counted.n_samples < {{ var('min_task_coverage') }} * counted.n_attempts
                then 'too few of its requests are priced'
        end as excluded_reason
    from counted
    left join release_dates on counted.curve_key = release_dates.curve_key
    left join {{ ref('benchmark_names') }} as names
        on names.benchmark_key = {{ benchmark_key('counted.workload') }}
    window by_workload as (partition by counted.workload)
),

-- A null budget is the full run.
budgets as (
    select
        curves.curve_key,
        curves.guess_floor,
        cast({{ var('frontier_first_budget_tokens') }} * pow(2, doublings.range) as bigint)
            as budget_tokens
    from curves
    cross join range(32) as doublings
    where curves.uncut_reason is null and budget_tokens < curves.longest_tokens
    union all
    select
        curve_key,
        guess_floor,
        null as budget_tokens
    from curves
),

-- Terms are summed as decimals, so that the result does not depend on their order.
scores as (
    select
        budgets.curve_key,
        budgets.budget_tokens,
        sum({{ usd('attempts.weight') }}) as total_weight,
        sum({{ usd(
            'attempts.weight * if(attempts.output_tokens > budgets.budget_tokens,'
            ' budgets.guess_floor, attempts.score)'
        ) }}) / total_weight as score,
        count(*) filter (attempts.output_tokens > budgets.budget_tokens) / count(*) as share_cut
    from budgets
    inner join attempts on budgets.curve_key = attempts.curve_key
    where attempts.is_priced
    group by budgets.curve_key, budgets.budget_tokens
),

cut_calls as (
    select
        budgets.curve_key,
        budgets.budget_tokens,
        attempts.weight * case
            when
                budgets.budget_tokens is null
                or calls.earlier_tokens + calls.output_tokens <= budgets.budget_tokens
                then calls.cost_usd
            when calls.earlier_tokens >= budgets.budget_tokens then 0
            else
                calls.cost_usd - calls.output_usd
                * (1 - (budgets.budget_tokens - calls.earlier_tokens) / calls.output_tokens)
        end as weighted_usd
    from calls
    inner join attempts on calls.attempt_key = attempts.attempt_key
    inner join budgets on calls.curve_key = budgets.curve_key
    where attempts.is_priced
),

costs as (
    select
        curve_key,
        budget_tokens,
        sum({{ usd('weighted_usd') }}) as total_usd
    from cut_calls
    group by curve_key, budget_tokens
)

select
    curves.workload,
    curves.benchmark_name as benchmark,
    curves.provider,
    curves.model,
    curves.effort,
    budgets.budget_tokens,
    least(1, coalesce(scores.score, curves.graded_score)) as score,
    curves.guess_floor,
    costs.total_usd / scores.total_weight as cost_usd,
    scores.share_cut,
    curves.n_tasks,
    curves.n_samples,
    curves.release_date,
    curves.cut_on as price_cut_on,
    curves.uncut_reason,
    curves.excluded_reason
from budgets
inner join curves on budgets.curve_key = curves.curve_key
left join scores
    on
        budgets.curve_key = scores.curve_key
        and budgets.budget_tokens is not distinct from scores.budget_tokens
left join costs
    on
        budgets.curve_key = costs.curve_key
        and budgets.budget_tokens is not distinct from costs.budget_tokens
order by curves.workload, curves.model, curves.provider, curves.effort, budgets.budget_tokens
