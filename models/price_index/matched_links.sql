-- One row per sample, estimator and endpoint's price change. `movement` is the month's mean change.
-- Jevons compares adjacent panel months. The matched-model chain also bridges an endpoint's gaps.
with prices as (
    select
        sample_id,
        month,
        endpoint,
        sum(weight * ln(price)) as log_price,
        dense_rank() over (partition by sample_id order by month) as panel_month
    from {{ ref('index_rows') }}
    group by sample_id, month, endpoint
),

changes as (
    select
        sample_id,
        month,
        endpoint,
        log_price - lag(log_price) over history as log_change,
        panel_month - lag(panel_month) over history = 1 as is_adjacent
    from prices
    window history as (partition by sample_id, endpoint order by month)
    qualify log_change is not null
),

links as (
    select
        * exclude (is_adjacent),
        unnest(if(is_adjacent, ['jevons', 'matched'], ['matched'])) as estimator
    from changes
)

select
    *,
    avg(log_change) over (partition by sample_id, estimator, month) as movement
from links
