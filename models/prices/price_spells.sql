{% set prices = 'input_usd_per_mtok, output_usd_per_mtok, cache_read_usd_per_mtok,
    cache_write_usd_per_mtok, cache_write_1h_usd_per_mtok, reasoning_usd_per_mtok' %}
{% set windows = 'window_timezone, window_weekdays, window_start_minute, window_end_minute' %}

with listings as (
    select
        *,
        coalesce(valid_from, captured_at, {{ earliest_time() }}) as listed_at,
        -- The user's tables make one history, whatever their file formats.
        hash(scope, if(scope = 'own', null, source), provider, model) as endpoint_key,
        hash(endpoint_key, service_tier, min_prompt_tokens, {{ windows }}) as rate_key,
        -- A capture restates all of an endpoint's rates; a user's row changes only its own.
        if(scope = 'own', rate_key, endpoint_key) as history_key
    from {{ ref('price_listings') }}
),

restated as (
    select
        history_key,
        listed_at,
        lead(listed_at) over (partition by history_key order by listed_at) as restated_at
    from listings
    group by history_key, listed_at
),

changes as (
    select
        listings.*,
        restated.restated_at,
        hash({{ prices }}, listings.currency, listings.quarantine_reason) as price_hash,
        (price_hash, listings.listed_at) is distinct from
        (lag(price_hash) over rate_history, lag(restated.restated_at) over rate_history)
            as starts_spell,
        listings.valid_from is null
        and listings.listed_at = min(listings.listed_at) over (partition by listings.endpoint_key)
            as is_first_capture
    from listings
    inner join restated
        on listings.history_key = restated.history_key and listings.listed_at = restated.listed_at
    window rate_history as (partition by listings.rate_key order by listings.listed_at)
),

numbered as (
    select
        *,
        sum(starts_spell::int) over (partition by rate_key order by listed_at) as spell_number
    from changes
),

spell_ends as (
    select
        rate_key,
        spell_number,
        arg_max_null(restated_at, listed_at) as valid_to,
        max(greatest(captured_at, listed_at)) as last_seen_at
    from numbered
    group by rate_key, spell_number
),

captures as (
    select
        source,
        captured_at,
        lag(captured_at) over (partition by source order by captured_at) as previous_at,
        lead(captured_at) over (partition by source order by captured_at) as next_at
    from listings
    where scope = 'market' and captured_at is not null
    group by source, captured_at
)

select
    row_number() over (
        order by
            spells.scope, spells.source, spells.provider, spells.model, spells.service_tier,
            spells.min_prompt_tokens, spells.listed_at, spells.rate_key
    ) as spell_id,
    dense_rank() over (order by spells.endpoint_key) as endpoint_id,
    spells.scope,
    spells.source,
    spells.provider,
    spells.provider_id,
    spells.model as name,
    spells.service_tier,
    spells.min_prompt_tokens,
    {{ windows }},
    coalesce(if(spells.is_first_capture, first_capture.previous_at, null), spells.listed_at)
        as valid_from,
    spell_ends.valid_to,
    spells.listed_at as first_seen_at,
    spell_ends.last_seen_at,
    case
        when spell_ends.valid_to is null or last_capture.next_at < spell_ends.valid_to
            then last_capture.next_at
    end as delisted_at,
    {{ prices }},
    coalesce(spells.currency, 'USD') as currency,
    spells.quarantine_reason,
    spells.origin
from numbered as spells
inner join spell_ends
    on spells.rate_key = spell_ends.rate_key and spells.spell_number = spell_ends.spell_number
left join captures as first_capture
    on
        spells.scope = 'market'
        and spells.source = first_capture.source
        and spells.listed_at = first_capture.captured_at
left join captures as last_capture
    on
        spells.scope = 'market'
        and spells.source = last_capture.source
        and spell_ends.last_seen_at = last_capture.captured_at
where spells.starts_spell
