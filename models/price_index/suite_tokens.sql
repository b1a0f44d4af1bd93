-- One row per scored variant with tokens per task on the one suite that the per-task index uses.
with graded as (
    select *
    from {{ ref('task_costs') }}
    where score is not null and not is_example
),

per_task as (
    select
        workload as suite,
        source,
        provider,
        model as name,
        effort,
        task,
        max(first_at) as measured_at,
        avg(fresh_input_tokens + cache_read_tokens + cache_write_tokens) as input_tokens,
        avg(output_tokens) as output_tokens
    from graded
    where fresh_input_tokens is not null and output_tokens is not null
    group by workload, source, provider, model, effort, task
),

from_requests as (
    select
        * exclude (task, measured_at, input_tokens, output_tokens),
        max(measured_at) as measured_at,
        avg(input_tokens) as input_tokens,
        avg(output_tokens) as output_tokens
    from per_task
    group by suite, source, provider, name, effort
    -- A mean over part of the suite is a mean over another suite.
    qualify count(*) >= {{ var('min_task_coverage') }} * median(count(*)) over (partition by suite)
),

measured as (
    select * from from_requests
    union all by name
    select
        suite,
        'tokens_per_task' as source,
        model as name,
        input_tokens,
        output_tokens
    from ({{ seed_with_workspace_rows('tokens_per_task') }})
    union all by name
    select
        benchmark as suite,
        source,
        model as name,
        max(captured_at) as measured_at,
        avg(score) filter (where scale = 'input_tokens') as input_tokens,
        avg(score) filter (where scale = 'output_tokens') as output_tokens
    from {{ ref('stg_scores') }}
    where scale in ('input_tokens', 'output_tokens')
    group by benchmark, source, model
),

-- Tokens depend on effort, so a count goes to one variant, never to all that share a name.
matched as (
    select
        measured.*,
        matches.model_id
    from measured
    inner join {{ ref('dated_crosswalk') }} as matches
        on
            {{ same_name('measured', 'matches') }}
            and coalesce(measured.measured_at, {{ earliest_time() }}) >= matches.valid_from
            and coalesce(measured.measured_at, {{ earliest_time() }}) < matches.valid_to
    inner join {{ ref('scored_models') }} as scored on matches.model_id = scored.model_id
    where measured.input_tokens >= 0 and measured.output_tokens > 0
    qualify
        scored.effort is not distinct from lower(measured.effort)
        or (
            measured.effort is null
            and count(distinct coalesce(scored.effort, '')) over (
                partition by
                    measured.suite, measured.source, measured.provider, measured.name,
                    measured.effort
            ) = 1
        )
),

chosen as (
    select suite
    from matched
    where
        model_id in (select priced.model_id from {{ ref('scored_prices') }} as priced)
        {% if var('task_suite') %}and suite = {{ sql_text(var('task_suite')) }}{% endif %}
    group by suite
    order by count(distinct model_id) desc, suite asc
    limit 1
)

select
    matched.suite,
    matched.model_id,
    avg(matched.input_tokens) as input_tokens,
    avg(matched.output_tokens) as output_tokens
from matched
inner join chosen on matched.suite = chosen.suite
group by matched.suite, matched.model_id
