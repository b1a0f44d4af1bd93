-- One row per name, span of time and scored variant that the name then denotes.
{% set size = '-(\\d+x)?\\d+(p\\d+)?b\\b' %}
{% set shape = '-(a\\d+(p\\d+)?b|\\d+e)\\b' %}
{% set tuning = '-(instruct|chat|it)\\b' %}

with names as (
    select *
    from {{ ref('dated_names') }}
    where basis not in ('floating', 'refused') and not is_fine_tune
),

scored_keys as (select distinct model_key from {{ ref('scored_models') }}),

-- A key less the words that only describe a model, which a seller may leave out.
keys as (
    select
        model_key,
        regexp_replace(model_key, '{{ size }}|{{ shape }}|{{ tuning }}', '', 'g') as skeleton,
        nullif(array_to_string(regexp_extract_all(model_key, '{{ size }}'), ''), '') as size,
        nullif(regexp_extract(model_key, '{{ shape }}'), '') as shape,
        regexp_matches(model_key, '{{ tuning }}') as is_tuned,
        bool_or(is_scored) as is_scored,
        count(distinct size) filter (where bool_or(is_public)) over (partition by skeleton)
            as n_sizes
    from (
        select
            model_key,
            true as is_scored,
            true as is_public
        from scored_keys
        union all
        select
            model_key,
            false as is_scored,
            first_listed_at is not null as is_public
        from names
    )
    group by model_key
),

-- Sellers often drop `instruct`, so a bare name with a tuned twin may mean either.
base_models as (
    select model_key
    from keys
    where is_scored and size is not null
    qualify not is_tuned and bool_or(is_tuned) over (partition by skeleton, size)
),

described as (
    select
        names.*,
        keys.* exclude (model_key),  -- noqa: RF02
        bool_or(keys.is_tuned and names.first_listed_at is not null)
            over (partition by names.provider_id, keys.skeleton, keys.size) as seller_lists_tuned,
        coalesce(
            bool_or(
                names.provider_id = names.maker_provider_id and names.first_listed_at is not null
            )
                over (partition by names.model_key),
            false
        ) as maker_lists_it
    from names
    inner join keys on names.model_key = keys.model_key
),

candidates as (
    select
        *,
        model_key as scored_key,
        basis as tier
    from described
    where is_scored
    union all
    -- Hosts drop `preview`. Once the maker sells the plain name, that is a later model.
    select
        described.*,
        scored_keys.model_key as scored_key,
        'rule' as tier
    from described
    inner join scored_keys on described.model_key || '-preview' = scored_keys.model_key
    where not described.is_scored and not described.maker_lists_it
    union all
    select
        described.*,
        twin.model_key as scored_key,
        'similar' as tier
    from described
    inner join keys as twin on described.skeleton = twin.skeleton and twin.is_scored
    where
        not described.is_scored
        and coalesce(described.size, twin.size) is not null
        and coalesce(described.size = twin.size, twin.n_sizes = 1)
        and coalesce(described.shape = twin.shape, true)
        and (
            described.is_tuned = twin.is_tuned
            or (twin.is_tuned and not described.seller_lists_tuned)
        )
),

unique_matches as (
    select *
    from candidates
    qualify count(*) over (partition by source, provider, name, valid_from) = 1
)

select
    matches.source,
    matches.provider,
    matches.name,
    matches.valid_from,
    matches.valid_to,
    scored.model_id,
    if(matches.tier = 'exact' and matches.effort is not null, 'rule', matches.tier) as tier
from unique_matches as matches
inner join {{ ref('scored_models') }} as scored on matches.scored_key = scored.model_key
where
    (matches.effort is null or matches.effort = scored.effort)
    and (
        matches.scored_key not in (select base_models.model_key from base_models)
        or matches.leaf = scored.leaf
        or matches.tier = 'alias'
    )
