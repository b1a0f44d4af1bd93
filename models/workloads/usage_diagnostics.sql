with runs as (
    select
        groups.*,
        configurations.configuration,
        if(groups.task is null, groups.requests, 1) as runs,
        if(groups.task is null, groups.finished_requests, sign(groups.finished_requests))
            as finished_runs,
        if(groups.task is null, groups.limited_requests, sign(groups.limited_requests))
            as limited_runs,
        if(groups.task is not null and groups.calls > 0, groups.calls, null) as turns,
        ln(if(groups.cost_usd > 0, groups.cost_usd, null)) as log_cost,
        ln(turns) as log_turns,
        (groups.fresh_input_tokens + groups.cache_read_tokens + groups.cache_write_tokens) / turns
            as mean_prompt_tokens
    from {{ ref('request_groups') }} as groups
    inner join {{ ref('configurations') }} as configurations
        on {{ same_configuration('groups', 'configurations') }}
    where (groups.task is null) = (configurations.unit = 'request')
),

summed as (
    select
        workload,
        configuration,
        sum(runs)::bigint as runs,
        {% for class in ['fresh_input', 'cache_read', 'cache_write', 'output'] %}
            sum({{ class }}_usd) / nullif(sum(cost_usd) filter (output_usd is not null), 0)
                as {{ class }}_cost_share,
        {% endfor %}
        sum(reasoning_usd) / nullif(sum(cost_usd) filter (reasoning_usd is not null), 0)
            as reasoning_cost_share,
        avg(turns) as mean_calls,
        median(turns) as median_calls,
        quantile_cont(turns, 0.95) as p95_calls,
        regr_count(log_cost, log_turns) as fitted_runs,
        fitted_runs >= {{ var('min_elasticity_runs') }}
        and count(distinct turns) filter (log_cost is not null) > 1 as can_fit,
        if(can_fit, regr_slope(log_cost, log_turns), null) as turn_elasticity,
        regr_syy(log_cost, log_turns) / regr_sxx(log_cost, log_turns) as variance_ratio,
        sum(largest_prompt_tokens - smallest_prompt_tokens) filter (turns > 1)
        / sum(turns - 1) filter (turns > 1 and largest_prompt_tokens is not null)
            as measured_growth,
        -- A prompt that grows by g a call has a mean that grows by g / 2.
        if(can_fit, 2 * regr_slope(mean_prompt_tokens, turns), null) as fitted_growth,
        if(sum(finished_runs) > 0, sum(limited_runs), null)::bigint as limited_runs,
        sum(limited_runs) / nullif(sum(finished_runs), 0) as limited_share,
        sum(cost_usd * limited_runs / runs) / nullif(sum(cost_usd * finished_runs / runs), 0)
            as limited_cost_share
    from runs
    group by workload, configuration
)

select
    * exclude (fitted_runs, can_fit, variance_ratio, measured_growth, fitted_growth),
    case
        when can_fit and fitted_runs > 2
            then sqrt(greatest(variance_ratio - turn_elasticity ** 2, 0) / (fitted_runs - 2))
    end as turn_elasticity_se,
    coalesce(measured_growth, fitted_growth) as context_growth_tokens,
    nullif(concat_ws(
        '; ',
        if(output_cost_share is null, 'no cost by token class', null),
        case
            when mean_calls is null then 'no count of calls per task'
            when mean_calls = 1 then 'every run is one call'
            when not can_fit then 'too few runs of different lengths for an elasticity'
        end,
        if(limited_share is null, 'no finish reasons', null)
    ), '') as reason
from summed
