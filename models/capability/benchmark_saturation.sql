with proximity as (
    select
        *,
        month = max(month) over () as is_latest
    from {{ ref('ceiling_proximity') }}
),

spans as (
    select
        benchmark,
        margin,
        min(month) filter (is_saturated) as first_saturated_month,
        max(month) filter (is_saturated) as last_saturated_month
    from proximity
    group by benchmark, margin
),

margins as (select distinct margin from proximity)

select
    battery.benchmark,
    margins.margin,
    battery.is_anchor,
    battery.release_date,
    spans.first_saturated_month,
    spans.last_saturated_month,
    latest.is_saturated as is_saturated_now,
    latest.median_share_of_ceiling,
    latest.interquartile_range,
    margins.margin = {{ var('saturation_margin') }} as is_default_margin,
    date_diff('month', battery.release_date, spans.first_saturated_month) as months_to_saturation,
    coalesce(latest.n_frontier_cells, 0) as n_frontier_cells,
    case
        when latest.is_saturated is not null
            then
                not latest.is_saturated
                and latest.interquartile_range >= {{ var('separation_min_spread') }}
    end as separates_frontier,
    case
        when latest.is_saturated is null then 'too few of today''s best models are scored on it'
    end as reason
from {{ ref('benchmark_battery') }} as battery
cross join margins
left join spans on battery.benchmark = spans.benchmark and margins.margin = spans.margin
left join proximity as latest
    on battery.benchmark = latest.benchmark and margins.margin = latest.margin and latest.is_latest
