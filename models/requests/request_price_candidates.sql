with named_spells as (
    select
        spells.* exclude (valid_from, valid_to, delisted_at, provider_id),  -- noqa: RF02
        coalesce(spells.provider_id, lower(spells.provider)) as seller,
        -- A floating name that cannot be dated still has the price listed under that same name.
        unnest(list_distinct([names.model_key, if(names.is_floating, names.name_key, null)]))
            as model_key,
        names.effort,
        names.is_regional,
        names.is_alias,
        names.is_fine_tune,
        greatest(spells.valid_from, names.valid_from) as valid_from,
        -- When an alias moves on, its last price is the last known for the model that it left.
        case
            when spells.valid_to < names.valid_to then spells.valid_to
            else {{ latest_time() }}
        end as valid_to,
        case
            -- A capture from before the alias moved here priced another model.
            when spells.scope = 'market' and spells.last_seen_at < names.valid_from
                then names.valid_from
            else least(spells.delisted_at, names.valid_to)
        end as stale_from
    from {{ ref('price_spells') }} as spells
    inner join {{ ref('dated_names') }} as names
        on
            {{ same_name('spells', 'names') }}
            and spells.valid_from < names.valid_to
            and coalesce(spells.valid_to, {{ latest_time() }}) > names.valid_from
),

same_model as (
    select
        routes.route_id,
        spells.*,
        spells.scope != 'market' as is_users,
        spells.seller = routes.provider_id as is_seller,
        spells.seller = routes.maker_provider_id as is_maker,
        case
            when is_users and is_seller then 1
            when is_users and spells.seller is null then 2
            when is_users and routes.provider_id is null and is_maker then 3
            when
                is_users and routes.provider_id is null
                and count(distinct spells.seller) filter (is_users)
                    over (partition by routes.route_id)
                = 1
                then 4
            when is_seller then 5
            when not is_users and spells.seller is null then 6
            when not is_users and is_maker then 7
            when is_maker then 8
        end as seller_rank,
        case
            when lower(spells.name) = lower(routes.name) then 1
            when ends_with(lower(spells.name), '/' || lower(routes.name)) and not spells.is_regional
                then 2
            else
                3 + 4 * spells.is_regional::int + 2 * spells.is_alias::int
                + (spells.effort is distinct from routes.effort)::int
        end as name_rank
    from {{ ref('request_routes') }} as routes
    inner join named_spells as spells
        on routes.model_key = spells.model_key and routes.is_fine_tune = spells.is_fine_tune
    where
        spells.scope = 'market'
        or (spells.scope = 'own' and not routes.is_example)
        or (spells.scope = 'example' and routes.is_example and spells.source = routes.source)
)

select * exclude (is_users, is_seller, is_maker)
from same_model
