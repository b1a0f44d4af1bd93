with cells as (
    select
        cells.model_id,
        cells.benchmark,
        cells.captured_at,
        thetas.theta,
        cast(date_trunc('month', cells.release_date) as date) as release_month,
        cells.score / battery.ceiling as share_of_ceiling
    from {{ ref('score_cells') }} as cells
    inner join {{ ref('theta_variants') }} as thetas
        on cells.model_id = thetas.model_id and thetas.variant = 'published'
    inner join {{ ref('benchmark_battery') }} as battery on cells.benchmark = battery.benchmark
    where cells.scope = 'public' and cells.release_date is not null and battery.ceiling > 0
),

models as (
    select
        min(release_month) as release_month,
        min(theta) as theta
    from cells
    group by model_id
),

months as (
    select
        unnest(generate_series(
            min(release_month), coalesce(max(captured_at), max(release_month)), interval 1 month
        )) as month_start
    from cells
),

frontiers as (
    select
        cast(months.month_start as date) as month,
        quantile_cont(models.theta, {{ var('frontier_theta_quantile') }}) as frontier_theta
    from months
    inner join models on months.month_start >= models.release_month
    group by months.month_start
),

margins as (
    select distinct
        cast(unnest([
            {{ var('saturation_narrow_margin') }},
            {{ var('saturation_margin') }},
            {{ var('saturation_wide_margin') }}
        ]) as double) as margin
)

select
    cells.benchmark,
    margins.margin,
    frontiers.month,
    frontiers.frontier_theta,
    count(*) as n_frontier_cells,
    median(cells.share_of_ceiling) as median_share_of_ceiling,
    quantile_cont(cells.share_of_ceiling, 0.75)
    - quantile_cont(cells.share_of_ceiling, 0.25) as interquartile_range,
    count(*) filter (round(1 - cells.share_of_ceiling, 9) <= margins.margin)
    / count(*) as share_near_ceiling,
    case
        when n_frontier_cells >= {{ var('saturation_min_cells') }} then share_near_ceiling >= 0.5
    end as is_saturated
from frontiers
inner join cells
    on frontiers.month >= cells.release_month and frontiers.frontier_theta <= cells.theta
cross join margins
group by cells.benchmark, margins.margin, frontiers.month, frontiers.frontier_theta
