-- The headline's movement is the change in the mean of log price less slope times theta.
-- Entrants and leavers count by how far they stand from the models on sale in both months.
with cells as (
    select
        month,
        endpoint,
        sum(weight * ln(usd_per_mtok)) as log_price,
        sum(weight * theta) as theta
    from {{ ref('index_sample') }}
    group by month, endpoint
),

months as (
    select
        month,
        lag(month) over (order by month) as month_before
    from cells
    group by month
),

steps as (
    select
        months.*,
        windows.slope
    from months
    inner join {{ ref('index_windows') }} as windows on months.month = windows.month
    where windows.spec = 'headline' and windows.unit = 'token' and windows.movement is not null
),

paired as (
    select
        steps.month,
        cells.endpoint,
        max(cells.log_price - steps.slope * cells.theta) filter (where cells.month < steps.month)
            as adjusted_before,
        max(cells.log_price - steps.slope * cells.theta) filter (where cells.month = steps.month)
            as adjusted_after,
        exp(max(cells.log_price) filter (where cells.month < steps.month)) as usd_per_mtok_before,
        exp(max(cells.log_price) filter (where cells.month = steps.month)) as usd_per_mtok,
        max(cells.theta) as theta
    from steps
    inner join cells on cells.month in (steps.month, steps.month_before)
    group by steps.month, cells.endpoint
),

compared as (
    select
        *,
        adjusted_after - adjusted_before as change,
        count(change) over same_month as n_both,
        count(adjusted_before) over same_month as n_before,
        count(adjusted_after) over same_month as n_after,
        coalesce(
            avg(adjusted_before) filter (where change is not null) over same_month,
            avg(adjusted_before) over same_month
        ) as usual_before,
        usual_before + coalesce(avg(change) over same_month, 0) as usual_after
    from paired
    window same_month as (partition by month)
)

select
    month,
    endpoint,
    case
        when adjusted_before is null then 'entry'
        when adjusted_after is null then 'exit'
        else 'price change'
    end as cause,
    coalesce(
        change / n_both,
        (adjusted_after - usual_after) / n_after,
        (usual_before - adjusted_before) / n_before
    ) as contribution,
    usd_per_mtok_before,
    usd_per_mtok,
    theta
from compared
where change is null or abs(change) > 1e-12
order by month, contribution, endpoint
