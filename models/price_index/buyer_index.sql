{{ config(tags=['usage']) }}

-- An item is one class of token from one model and provider, at its mean list price in the month.
{% set classes = ['fresh_input', 'cache_read', 'cache_write', 'output'] %}

with usage as (
    select
        cast(date_trunc('month', starts_at) as date) as month,
        provider,
        model,
        unnest({{ classes }}) as class,
        unnest([{{ classes | join('_tokens, ') }}_tokens])
            as tokens,
        unnest([{{ classes | join('_usd, ') }}_usd]) as usd
    from {{ ref('spend_by_quarter_hour') }}
    where not is_example and unpriced_reason is null and starts_at is not null
),

items as (
    select
        month,
        provider,
        model,
        class,
        cast(sum(usd) as double) as spend,
        ln(spend / sum(tokens)) as log_price,
        dense_rank() over (order by month) as month_number
    from usage
    group by month, provider, model, class
    having sum(usd) > 0
),

matched as (
    select
        later.month,
        later.spend,
        (
            later.spend / sum(later.spend) over same_month
            + earlier.spend / sum(earlier.spend) over same_month
        ) / 2
        * (later.log_price - earlier.log_price) as weighted_change
    from items as later
    inner join items as earlier
        on
            later.month_number = earlier.month_number + 1
            and later.provider is not distinct from earlier.provider
            and later.model = earlier.model
            and later.class = earlier.class
    window same_month as (partition by later.month)
),

movements as (
    select
        month,
        sum(weighted_change) as movement,
        sum(spend) as matched_spend
    from matched
    group by month
),

months as (
    select
        month,
        sum(spend) as list_cost_usd,
        month = min(month) over () as is_first
    from items
    group by month
),

market as (
    select
        month,
        max(level) filter (where estimator = 'matched') as matched,
        max(level) filter (where estimator = 'rolling') as adjusted
    from {{ ref('index_series') }}
    where spec = 'headline' and unit = 'token'
    group by month
)

select
    months.month,
    months.list_cost_usd,
    movements.movement,
    movements.matched_spend / months.list_cost_usd as matched_share,
    case
        when bool_and(months.is_first or movements.movement is not null) over so_far
            then 100 * exp(coalesce(sum(movements.movement) over so_far, 0))
    end as level,
    100 * market.matched / first_value(market.matched) over so_far as market_matched_level,
    100 * market.adjusted / first_value(market.adjusted) over so_far as market_adjusted_level,
    case when level is null then 'two months of your usage have no model in common' end as reason
from months
left join movements on months.month = movements.month
left join market on months.month = market.month
window so_far as (order by months.month)
order by months.month
