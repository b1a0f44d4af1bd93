-- One row per name as a source spells it, with the first and last time that it was seen.
with sightings as (
    select
        source,
        provider,
        model as name,
        coalesce(valid_from, captured_at) as seen_at,
        scope = 'market' as is_market
    from {{ ref('stg_prices') }}
    union all by name
    select
        source,
        model as name,
        coalesce(release_date, captured_at) as seen_at
    from {{ ref('stg_scores') }}
    union all by name
    select
        source,
        model as name,
        coalesce(release_date, captured_at) as seen_at
    from {{ ref('stg_runs') }}
    union all by name
    select
        source,
        unnest([model_a, model_b]) as name,
        max(coalesce(timestamp, captured_at)) as seen_at
    from {{ known_rows('battles') }}
    group by source, model_a, model_b
    union all by name
    select
        source,
        provider,
        name,
        last_at as seen_at
    from {{ ref('request_names') }}
    union all by name
    select
        'tokens_per_task' as source,
        model as name
    from ({{ seed_with_workspace_rows('tokens_per_task') }})
)

select
    source,
    provider,
    name,
    min(seen_at) filter (where is_market) as first_listed_at,
    max(seen_at) as last_seen_at
from sightings
where name is not null
group by source, provider, name
