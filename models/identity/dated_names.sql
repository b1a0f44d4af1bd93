-- One row per name and span of time in which it denotes one model. `valid_to` is exclusive, and a
-- name's spans cover all time.
with provider_spellings as (
    select provider as spelling from {{ ref('seen_names') }}
    union
    select named_provider from {{ ref('parsed_names') }}
    union
    select provider from ({{ seed_with_workspace_rows('aliases') }})
),

providers as (
    select
        spellings.spelling,
        regexp_replace(lower(trim(spellings.spelling)), '[ .-]+', '_', 'g') as plain,
        coalesce(known.provider_id, plain) as provider_id,
        known.provider_id is not null as is_known,
        coalesce(known.is_side_channel, false) as is_side_channel
    from provider_spellings as spellings
    left join {{ ref('providers') }} as known
        on regexp_full_match(
            regexp_replace(lower(trim(spellings.spelling)), '[ .-]+', '_', 'g'), known.pattern
        )
),

makers as (
    select
        keys.name_key,
        min(known.maker) as maker,
        arg_min_null(known.provider_id, known.maker) as maker_provider_id
    from (select distinct name_key from {{ ref('parsed_names') }}) as keys
    inner join {{ ref('makers') }} as known on regexp_matches(keys.name_key, known.key_pattern)
    group by keys.name_key
),

names as (
    select
        row_number() over (order by seen.source, seen.provider, seen.name) as name_id,
        seen.*,
        parsed.* exclude (name, is_regional),  -- noqa: RF02
        coalesce(stated.provider_id, if(named.is_known, named.provider_id, null)) as provider_id,
        parsed.is_regional or coalesce(stated.is_side_channel, false) as is_regional,
        makers.maker_provider_id
    from {{ ref('seen_names') }} as seen
    inner join {{ ref('parsed_names') }} as parsed on seen.name = parsed.name
    left join providers as stated on seen.provider = stated.spelling
    left join providers as named on parsed.named_provider = named.spelling
    left join makers on parsed.name_key = makers.name_key
),

aliases as (
    select
        floating.name_key,
        providers.provider_id,
        target.name_key as target_key,
        target.effort,
        seeded.is_from_workspace,
        seeded.valid_from is not null or seeded.valid_to is not null as is_dated,
        coalesce(seeded.valid_from, {{ earliest_time() }}) as valid_from,
        coalesce(seeded.valid_to, {{ latest_time() }}) as valid_to
    from ({{ seed_with_workspace_rows('aliases') }}) as seeded
    inner join {{ ref('parsed_names') }} as floating on seeded.alias = floating.name
    left join {{ ref('parsed_names') }} as target on seeded.model = target.name
    left join providers on seeded.provider = providers.spelling
),

own_aliases as (
    select
        names.name_id,
        aliases.*
    from names
    inner join aliases on names.name_key = aliases.name_key
    where
        aliases.provider_id is null
        or aliases.provider_id = coalesce(names.provider_id, names.maker_provider_id)
),

-- A name's meaning can change only where one of its aliases or folds begins or ends.
turning_points as (
    select
        name_id,
        {{ earliest_time() }} as valid_from
    from names
    union
    select
        name_id,
        unnest([valid_from, valid_to]) as valid_from
    from own_aliases
    union
    select
        names.name_id,
        unnest([folds.valid_from, folds.valid_to]) as valid_from
    from names
    inner join {{ ref('snapshot_folds') }} as folds on names.name_key = folds.name_key
),

aliased as (
    select
        names.*,
        points.valid_from,
        own_aliases.name_key is not null as has_alias,
        names.name_key in (
            select aliases.name_key from aliases
            where aliases.is_dated
        )
        or regexp_matches(names.name_key, '\blatest\b') as is_floating,
        own_aliases.target_key,
        own_aliases.effort as alias_effort
    from turning_points as points
    inner join names on points.name_id = names.name_id
    left join own_aliases
        on
            points.name_id = own_aliases.name_id
            and points.valid_from >= own_aliases.valid_from
            and points.valid_from < own_aliases.valid_to
    where points.valid_from < {{ latest_time() }}
    qualify row_number() over (
        partition by points.name_id, points.valid_from
        order by
            own_aliases.is_from_workspace desc, own_aliases.provider_id is null asc,
            own_aliases.valid_from desc, own_aliases.target_key asc
    ) = 1
),

resolved as (
    select
        aliased.*,
        case
            when aliased.target_key is not null then 'alias'
            when aliased.has_alias then 'refused'
            when aliased.is_floating then 'floating'
            when folds.model_key is not null then 'rule'
            when folds.name_key is not null then 'floating'
            else 'exact'
        end as basis,
        case
            when basis in ('refused', 'floating') then aliased.name_key
            else coalesce(folds.model_key, aliased.target_key, aliased.name_key)
        end as model_key
    from aliased
    left join {{ ref('snapshot_folds') }} as folds
        on
            coalesce(aliased.target_key, aliased.name_key) = folds.name_key
            and aliased.valid_from >= folds.valid_from
            and aliased.valid_from < folds.valid_to
),

changes as (
    select *
    from resolved
    qualify
        (model_key, basis, alias_effort) is distinct from
        lag((model_key, basis, alias_effort)) over (partition by name_id order by valid_from)
),

keys as (
    select distinct
        name_key,
        family_key,
        snapshot
    from {{ ref('parsed_names') }}
)

select
    changes.source,
    changes.provider,
    changes.name,
    changes.valid_from,
    lead(changes.valid_from, 1, {{ latest_time() }})
        over (partition by changes.name_id order by changes.valid_from) as valid_to,
    changes.provider_id,
    makers.maker,
    makers.maker_provider_id,
    changes.name_key,
    changes.model_key,
    keys.family_key,
    keys.snapshot,
    coalesce(changes.effort, changes.alias_effort) as effort,
    changes.service_tier,
    changes.is_regional,
    changes.is_floating,
    changes.basis = 'floating' as is_alias,
    changes.is_fine_tune,
    changes.basis,
    changes.leaf,
    changes.first_listed_at,
    changes.last_seen_at
from changes
inner join keys on changes.model_key = keys.name_key
left join makers on changes.model_key = makers.name_key
qualify row_number() over (
    partition by changes.name_id, changes.valid_from order by keys.family_key
) = 1
