-- Public scores beside list prices: one row per scored variant, benchmark and new lowest price.
with offers as (
    select
        panel.source,
        panel.provider,
        matches.model_id,
        greatest(panel.month, cast(panel.listed_at as date)) as seen_on,
        round(
            {{ var('frontier_input_share') }} * panel.input_usd_per_mtok
            + (1 - {{ var('frontier_input_share') }}) * panel.output_usd_per_mtok, 12
        ) as usd_per_mtok,
        panel.origin
    from {{ ref('price_panel') }} as panel
    inner join {{ ref('dated_crosswalk') }} as matches
        on
            (panel.source, panel.listed_provider, panel.name)
            is not distinct from (matches.source, matches.provider, matches.name)
            and greatest(panel.month, panel.listed_at) >= matches.valid_from
            and greatest(panel.month, panel.listed_at) < matches.valid_to
),

new_lows as (
    select
        *,
        max(seen_on) over (partition by source, model_id) as seen_until
    from offers
    qualify
        usd_per_mtok < coalesce(min(usd_per_mtok) over (
            partition by source, model_id order by seen_on, usd_per_mtok, provider, origin
            rows between unbounded preceding and 1 preceding
        ), 'infinity')
),

scores as (
    select
        model_id,
        benchmark,
        avg(score order by score) as score,
        cast(sum(n_samples) as bigint) as n_samples,
        null as excluded_reason
    from {{ ref('score_cells') }}
    where scope = 'public'
    group by model_id, benchmark
    union all
    select
        model_id,
        'theta' as benchmark,
        {{ from_log_odds('value') }} as score,
        null as n_samples,
        -- A frontier is an extreme, so it would pick out the models that error flatters most.
        case
            when n_benchmarks < {{ var('frontier_min_theta_benchmarks') }}
                then 'its theta rests on too few benchmarks'
        end as excluded_reason
    from {{ ref('capability') }}
    where scale = 'theta' and value is not null and not is_own
)

select
    new_lows.source as dataset,
    scores.benchmark,
    scored.model_key as model,
    scored.effort,
    new_lows.provider,
    greatest(new_lows.seen_on, scored.release_date) as available_from,
    -- Once new models go unscored, the frontier stands still for want of data.
    least(
        greatest(new_lows.seen_until, scored.release_date),
        cast(
            max(scored.release_date) over by_frontier
            + interval {{ var('frontier_stale_months') }} month as date
        )
    ) as observed_until,
    scores.score,
    new_lows.usd_per_mtok as cost_usd,
    scores.n_samples,
    new_lows.origin,
    scores.excluded_reason
from new_lows
inner join scores on new_lows.model_id = scores.model_id
inner join {{ ref('scored_models') }} as scored on new_lows.model_id = scored.model_id
where scores.benchmark = 'theta' or new_lows.source = {{ sql_text(var('frontier_price_source')) }}
window by_frontier as (partition by new_lows.source, scores.benchmark)
qualify count(distinct scored.model_key) over by_frontier >= {{ var('frontier_min_priced_models') }}
