{% set tolerance = '1 + ' ~ var('price_agreement_tolerance') %}

with prices as (
    select
        *,
        { 'input': input_usd_per_mtok, 'output': output_usd_per_mtok } as price
    from {{ ref('price_panel') }}
    where source in ('litellm', 'openrouter')
),

litellm as (
    select
        *,
        lag(price) over (partition by endpoint order by month) as price_before,
        bool_or(not is_makers_price and provider != 'openrouter') over (partition by model_key)
            as is_sold_by_hosts
    from prices
    where source = 'litellm'
),

openrouter as (
    select
        *,
        lead(price) over history as price_after,
        list(price) over history as prices_so_far
    from prices
    where source = 'openrouter'
    window history as (partition by endpoint order by month)
),

pairs as (
    select
        litellm.month,
        litellm.provider,
        litellm.endpoint,
        litellm.input_usd_per_mtok as litellm_input_usd_per_mtok,
        litellm.output_usd_per_mtok as litellm_output_usd_per_mtok,
        openrouter.input_usd_per_mtok as openrouter_input_usd_per_mtok,
        openrouter.output_usd_per_mtok as openrouter_output_usd_per_mtok,
        {{ prices_apart('litellm.price', 'openrouter.price') }} as times_apart,
        case
            when times_apart <= {{ tolerance }} then 'agrees'
            when not litellm.is_makers_price and litellm.provider != 'openrouter'
                then 'third-party host'
            -- The two captures of a month fall on different days, with the change between them.
            when
                {{ prices_apart('litellm.price', 'openrouter.price_after') }} <= {{ tolerance }}
                or {{ prices_apart('litellm.price_before', 'openrouter.price') }} <= {{ tolerance }}
                then 'capture timing'
            when
                litellm.provider = 'openrouter'
                or list_contains(openrouter.prices_so_far, litellm.price)
                then 'stale listing'
            -- OpenRouter quotes the host that it routes to, which need not be the maker.
            when litellm.is_sold_by_hosts then 'channel difference'
            else 'unexplained'
        end as rule,
        litellm.origin as litellm_origin,
        openrouter.origin as openrouter_origin
    from litellm
    inner join openrouter
        on litellm.model_key = openrouter.model_key and litellm.month = openrouter.month
),

rulings as ({{ seed_with_workspace_rows('divergence_rulings') }}
)

select
    pairs.*,
    coalesce(rulings.ruling, pairs.rule) as verdict,
    rulings.note
from pairs
left join rulings
    on
        pairs.rule != 'agrees'
        and pairs.endpoint = rulings.endpoint
        and pairs.month >= coalesce(date_trunc('month', rulings.first_month), pairs.month)
        and pairs.month <= coalesce(rulings.last_month, pairs.month)
qualify
    row_number() over (
        partition by pairs.endpoint, pairs.month
        order by rulings.is_from_workspace desc, rulings.ruling asc, pairs.times_apart asc
    ) = 1
order by pairs.times_apart desc, pairs.endpoint asc, pairs.month asc
