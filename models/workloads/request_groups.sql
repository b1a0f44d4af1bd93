{{ config(tags=['portable']) }}

-- The one pass over requests, in SQL that Spark also runs. A group is a trial of a task. Requests
-- with no task are grouped with others of nearly the same cost and score, which keeps their
-- distribution in a few thousand rows however long the log is.
with solver_requests as (
    select
        *,
        fresh_input_tokens + cache_read_tokens + cache_write_tokens as prompt_size,
        coalesce(
            fresh_input_tokens + cache_read_tokens + cache_write_tokens + output_tokens, 0
        ) > 0 as has_tokens
    from {{ ref('repriced_requests') }}
    where role = 'solver'
),

-- A bill reflects the prices of its own day, so it counts only where there is nothing to reprice.
costed as (
    select
        *,
        not has_tokens and billed_usd is not null
        and (billed_usd > 0 or list_cost_usd is null) as is_billed,
        case when has_tokens then list_cost_usd else coalesce(billed_usd, list_cost_usd) end
            as cost_usd
    from solver_requests
),

keyed as (
    select
        *,
        case when task is not null then trial end as task_trial,
        -- A graded row that is not a single call of a numbered trial is a whole trial.
        case
            when
                task is not null and score is not null
                and trial is null and request_id is null and call_index is null
                then {{ row_hash('file_name, file_line') }}
        end as unnumbered_trial,
        case when task is null and cost_usd > 0 then floor(200 * ln(cost_usd)) end as cost_bin,
        case when task is null then round(score, 1) end as score_bin,
        case
            when task is not null then 0
            when cost_usd is null then 1
            when is_billed then 2
            when has_tokens then 3
            else 4
        end as cost_kind
    from costed
),

summed as (
    select
        workload,
        provider,
        model,
        effort,
        task,
        task_trial as trial,
        min(source) as source,
        bool_or(is_example) as is_example,
        min(timestamp) as first_at,
        max(price_date) as price_date,
        count(*) as requests,
        cast({{ sum_if_known('calls') }} as bigint) as calls,
        {% for column in usage_columns().split() %}
            {{ sum_if_known(column) }} as {{ column }},
        {% endfor %}
        {{ sum_if_known('cost_usd') }} as cost_usd,
        count(case when is_billed then 1 end) as billed_requests,
        bool_or(has_tokens or is_billed) as has_usage,
        min(case when cost_usd is null then unpriced_reason end) as unpriced_reason,
        bool_or(is_lower_bound and not is_billed) as is_lower_bound,
        cast(avg(cast(score as decimal(12, 9))) as double) as score,
        count(finish_reason) as finished_requests,
        count(
            case
                when
                    lower(finish_reason) like '%length%'
                    or replace(lower(finish_reason), 'rate_limit', '') like '%limit%'
                    or lower(finish_reason) like 'max%'
                    or lower(finish_reason) like '%exceeded'
                    then 1
            end
        ) as limited_requests,
        min(case when has_tokens then prompt_size end) as smallest_prompt_tokens,
        max(case when has_tokens then prompt_size end) as largest_prompt_tokens,
        {% for rate in ['listed_input', 'listed_output', 'cache_read', 'cache_write'] %}
            max({{ rate }}_usd_per_mtok) as {{ rate }}_usd_per_mtok
            {%- if not loop.last %},{% endif %}
        {% endfor %}
    from keyed
    group by
        workload, provider, model, effort, task, task_trial, unnumbered_trial,
        cost_bin, score_bin, cost_kind
)

select
    workload,
    provider,
    model,
    effort,
    task,
    trial,
    source,
    is_example,
    first_at,
    price_date,
    requests,
    calls,
    -- A trial with no tokens at all is a run that failed to record them, not a free one.
    {% for column in usage_columns().split() %}
        cast(
            case when has_usage and billed_requests = 0 then {{ column }} end
            as {{ 'bigint' if column.endswith('tokens') else 'decimal(24, 12)' }}
        ) as {{ column }},
    {% endfor %}
    {{ usd('case when has_usage then cost_usd end') }} as cost_usd,
    case
        when cost_usd is null or not has_usage then null
        when billed_requests = 0 then 'list'
        when billed_requests = requests then 'billed'
        else 'mixed'
    end as cost_basis,
    case when has_usage then unpriced_reason else 'the log has no token counts' end
        as unpriced_reason,
    is_lower_bound,
    score,
    finished_requests,
    limited_requests,
    case when calls = requests then smallest_prompt_tokens end as smallest_prompt_tokens,
    case when calls = requests then largest_prompt_tokens end as largest_prompt_tokens,
    listed_input_usd_per_mtok,
    listed_output_usd_per_mtok,
    cache_read_usd_per_mtok,
    cache_write_usd_per_mtok
from summed
