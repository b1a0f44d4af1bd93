-- One row per sample, month, endpoint and scored variant. Specs with equal samples share one.
with samples as (
    select distinct on (sample_id) * from {{ ref('index_specs') }}
    order by sample_id, spec
),

scales as (
    select
        'theta' as scale,
        variant as theta_variant,
        model_id,
        theta as quality,
        se
    from {{ ref('theta_variants') }}
    union all
    select
        scale,
        'published' as theta_variant,
        model_id,
        value as quality,
        se
    from {{ ref('capability') }}
    where
        scale != 'theta' and scale in (select samples.scale from samples)
        and value is not null and not is_own
),

-- An error is measured against the scale's own spread, so that the rule has no unit.
qualities as (
    select
        *,
        coalesce(se / nullif(stddev_pop(quality) over (partition by scale, theta_variant), 0), 0)
            as relative_se
    from scales
),

offers as (
    select
        samples.sample_id,
        samples.unit,
        prices.month,
        if(samples.sample = 'endpoint', prices.endpoint, prices.model_key) as endpoint,
        if(samples.sample = 'endpoint', prices.provider, prices.maker) as provider,
        prices.model_id,
        prices.provider as seller,
        prices.is_makers_price,
        qualities.quality,
        qualities.se,
        qualities.relative_se,
        case
            when samples.unit = 'task'
                then (
                    tokens.input_tokens * prices.input_usd_per_mtok
                    + tokens.output_tokens * prices.output_usd_per_mtok
                ) / 1e6
            else
                (samples.input_ratio * prices.input_usd_per_mtok + prices.output_usd_per_mtok)
                / (samples.input_ratio + 1)
        end as price
    from samples
    inner join {{ ref('scored_prices') }} as prices on samples.source = prices.source
    inner join qualities
        on
            samples.scale = qualities.scale
            and samples.theta_variant = qualities.theta_variant
            and prices.model_id = qualities.model_id
    left join {{ ref('suite_tokens') }} as tokens on prices.model_id = tokens.model_id
    where
        prices.month >= samples.from_month
        and qualities.relative_se <= samples.max_relative_se
        and coalesce(prices.listing_lag_months, 0) <= samples.max_listing_lag_months
        and (samples.sample != 'maker' or prices.is_makers_price)
        and (samples.unit = 'token' or tokens.model_id is not null)
        and coalesce(date_diff('month', prices.release_date, prices.month), 'inf'::double)
        <= samples.max_age_months
),

-- A host that lists a model under two names has one vote.
hosts as (
    select
        * exclude (price),
        min(price) as price
    from offers
    group by all
),

priced as (
    select
        * exclude (seller, is_makers_price, price),
        coalesce(min(price) filter (where is_makers_price), median(price)) as price,
        bool_or(is_makers_price) as is_makers_price
    from hosts
    group by all
),

starts as (
    select
        sample_id,
        min(month) as month
    from (
        select
            sample_id,
            month
        from priced
        group by sample_id, unit, month
        having unit = 'token' or count(distinct model_id) >= {{ var('task_min_models') }}
    )
    group by sample_id
)

select
    priced.* exclude (unit),  -- noqa: RF02
    -- A model's effort settings share one posted price, which is one observation.
    1 / count(*) over (partition by priced.sample_id, priced.month, priced.endpoint) as weight
from priced
inner join starts on priced.sample_id = starts.sample_id and priced.month >= starts.month
