-- A name that has changed its meaning is shown as it was when last seen.
with names as (
    select *
    from {{ ref('dated_names') }}
    where
        source != 'epoch'
        and coalesce(last_seen_at, {{ latest_time() }} - interval 1 day) >= valid_from
        and coalesce(last_seen_at, {{ latest_time() }} - interval 1 day) < valid_to
)

select
    names.source,
    names.provider,
    names.name,
    matches.model_id,
    matches.tier,
    names.maker,
    names.family_key as family,
    names.snapshot,
    names.effort,
    scored.release_date
from names
left join {{ ref('dated_crosswalk') }} as matches
    on
        {{ same_name('names', 'matches') }}
        and names.valid_from = matches.valid_from
        and not (names.is_floating and names.last_seen_at is null)
left join {{ ref('scored_models') }} as scored on matches.model_id = scored.model_id
order by names.source, names.provider, names.name, matches.model_id
