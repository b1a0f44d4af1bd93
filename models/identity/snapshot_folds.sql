-- One row per key that, from `valid_from` until `valid_to`, is another way to write `model_key`.
-- Where `model_key` is null the key floats between snapshots, and denotes none for certain.
{% set early = 'interval ' ~ var('snapshot_lead_days') ~ ' day' %}

with known as (
    select
        names.name_key,
        names.family_key,
        names.snapshot,
        min(seen.first_listed_at) as first_listed_at
    from {{ ref('seen_names') }} as seen
    inner join {{ ref('parsed_names') }} as names on seen.name = names.name
    group by names.name_key, names.family_key, names.snapshot
),

scored as (
    select
        model_key,
        min(release_date) as release_date
    from {{ ref('scored_models') }}
    group by model_key
),

keys as (
    select
        known.*,
        scored.model_key is not null as is_scored,
        scored.release_date,
        case
            when regexp_full_match(known.snapshot, '\d{8}')
                then try_strptime(known.snapshot, '%Y%m%d')
            when regexp_full_match(known.snapshot, '202\d{3}')
                then try_strptime(known.snapshot || '15', '%Y%m%d')
            when regexp_full_match(known.snapshot, '2\d{5}')
                then try_strptime(known.snapshot, '%y%m%d')
            when regexp_full_match(known.snapshot, '2\d{3}')
                then try_strptime(known.snapshot || '15', '%y%m%d')
        end as named_date
    from known
    left join scored on known.name_key = scored.model_key
),

-- A name in a user's log is no evidence that a snapshot exists, and must not move the market.
snapshots as (
    select
        family_key,
        name_key,
        coalesce(release_date, named_date, first_listed_at) as released_at,
        lead(released_at) over (partition by family_key order by released_at, name_key)
            as next_released_at
    from keys
    where snapshot is not null and (is_scored or first_listed_at is not null)
    qualify row_number() over (partition by family_key order by released_at, name_key) = 1
),

undated as (
    select
        keys.name_key,
        snapshots.name_key as first_snapshot,
        coalesce(snapshots.released_at - {{ early }}, {{ earliest_time() }}) as starts_at,
        snapshots.next_released_at,
        -- A name on sale well before the first known snapshot began as an older model.
        coalesce(keys.first_listed_at < starts_at, false) as is_older
    from keys
    inner join snapshots on keys.name_key = snapshots.family_key
    where not keys.is_scored
)

select
    name_key,
    first_snapshot as model_key,
    starts_at as valid_from,
    coalesce(next_released_at, {{ latest_time() }}) as valid_to
from undated
where not is_older
union all
select
    name_key,
    null as model_key,
    next_released_at as valid_from,
    {{ latest_time() }} as valid_to
from undated
where next_released_at is not null
union all
-- A date in a name that is the scored model's release date adds nothing to it.
select
    dated.name_key,
    plain.name_key as model_key,
    {{ earliest_time() }} as valid_from,
    {{ latest_time() }} as valid_to
from keys as dated
inner join keys as plain on dated.family_key = plain.name_key and plain.is_scored
where
    not dated.is_scored
    and abs(date_diff('day', plain.release_date, coalesce(
        dated.named_date, try_strptime(year(plain.release_date) || dated.snapshot, '%Y%m%d')
    ))) <= {{ var('snapshot_release_days') }}
