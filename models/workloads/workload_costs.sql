with summaries as ({{ unpack(ref('summary_fit'), 'summaries') }}),

ranked as (
    select * from {{ ref('configuration_coverage') }}
    where unranked_reason is null
),

-- Each pair from both sides, on the tasks that the two share.
matches as (
    {% for own, other in ['ab', 'ba'] %}
        {{ 'union all' if not loop.first }}
        select
            pairs.workload,
            pairs.model_{{ own }} as configuration,
            pairs.model_{{ other }} as rival,
            pairs.cost_usd_{{ own }} - pairs.cost_usd_{{ other }} as extra_usd,
            round(pairs.accuracy_{{ own }} - pairs.accuracy_{{ other }}, 9) as extra_accuracy
        from {{ ref('comparisons') }} as pairs
        inner join ranked
            on pairs.workload = ranked.workload and pairs.model_{{ other }} = ranked.configuration
    {% endfor %}
),

standings as (
    select
        workload,
        configuration,
        count(*) filter (extra_usd > 0) as cheaper_rivals,
        arg_max(rival, (extra_usd, -extra_accuracy, rival)) filter (
            extra_usd >= 0 and extra_accuracy <= 0 and (extra_usd > 0 or extra_accuracy < 0)
        ) as dominated_by
    from matches
    group by workload, configuration
)

select
    coverage.workload,
    coverage.configuration,
    coverage.provider,
    coverage.model,
    coverage.effort,
    coverage.is_example,
    coverage.price_date,
    coverage.unit,
    summaries.units,
    if(coverage.unit = 'task', coverage.all_tasks, coverage.requests_without_task)
    - summaries.units as dropped_units,
    coverage.requests_without_task,
    coverage.cost_basis,
    coverage.is_lower_bound,
    coverage.listed_usd_per_mtok,
    case
        when ranked.listed_usd_per_mtok is not null
            then rank() over (
                partition by coverage.workload order by ranked.listed_usd_per_mtok nulls last
            )
    end as listed_rank,
    if(coverage.unranked_reason is null, 1 + coalesce(standings.cheaper_rivals, 0), null)
        as actual_rank,
    {% for estimate in ['cost_usd', 'accuracy', 'usd_per_correct'] %}
        summaries.{{ estimate }},
        summaries.{{ estimate }}_low,
        summaries.{{ estimate }}_high,
    {% endfor %}
    case
        when actual_rank is not null and summaries.accuracy is not null
            then standings.dominated_by is null
    end as is_pareto,
    if(not is_pareto, standings.dominated_by, null) as dominated_by,
    coverage.unranked_reason,
    nullif(concat_ws(
        '; ',
        if(summaries.cost_usd is null, 'no cost', null),
        if(summaries.accuracy is null, 'no scores', null),
        if(summaries.accuracy = 0, 'no correct answer', null),
        if(
            summaries.cost_usd is not null and summaries.cost_usd_low is null,
            'too few ' || coverage.unit || 's for an interval', null
        )
    ), '') as reason
from {{ ref('configuration_coverage') }} as coverage
inner join summaries
    on coverage.workload = summaries.workload and coverage.configuration = summaries.configuration
left join ranked
    on coverage.workload = ranked.workload and coverage.configuration = ranked.configuration
left join standings
    on coverage.workload = standings.workload and coverage.configuration = standings.configuration
