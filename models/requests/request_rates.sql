with periods as (
    select
        periods.*,
        routes.* exclude (route_id),  -- noqa: RF02
        row_number() over () as period_id,
        coalesce(nullif(routes.named_tier, 'standard'), periods.service_tier) as tier
    from {{ ref('request_periods') }} as periods
    inner join {{ ref('request_routes') }} as routes on periods.route_id = routes.route_id
),

in_force as (
    select
        periods.period_id,
        periods.priced_at,
        candidates.*,
        candidates.service_tier = periods.tier as is_tier,
        periods.priced_at >= candidates.stale_from as is_stale,
        periods.priced_at < candidates.first_seen_at as is_carried_back,
        timezone(candidates.window_timezone, timezone('UTC', periods.priced_at)) as local_time,
        hour(local_time) * 60 + minute(local_time) as local_minute,
        periods.basis
    from periods
    inner join {{ ref('request_price_candidates') }} as candidates
        on
            periods.route_id = candidates.route_id
            and periods.priced_at >= candidates.valid_from
            and periods.priced_at < candidates.valid_to
    where candidates.seller_rank is not null
),

-- Workloads are compared at the all-day rate, whatever the hour of their requests.
applicable as (
    select *
    from in_force
    where
        window_timezone is null
        or (
            basis = 'own_time'
            and contains(coalesce(window_weekdays, '1234567'), isodow(local_time)::varchar)
            and (local_minute - window_start_minute + 1440) % 1440
            <= (window_end_minute - window_start_minute + 1439) % 1440
        )
    qualify row_number() over (
        partition by period_id, endpoint_id, service_tier, min_prompt_tokens
        order by window_timezone is null, is_stale, spell_id
    ) = 1
),

chosen as (
    select *
    from applicable
    where is_tier and min_prompt_tokens = 0
    qualify row_number() over (
        partition by period_id
        order by
            quarantine_reason is not distinct from 'no posted price' asc,
            is_stale asc,
            if(is_stale, last_seen_at, null) desc,
            seller_rank asc,
            quarantine_reason is not null asc,
            name_rank asc,
            is_carried_back asc,
            least(last_seen_at, priced_at) desc,
            first_seen_at desc,
            spell_id asc
    ) = 1
),

endpoint_rates as (
    select applicable.*
    from applicable
    inner join chosen
        on applicable.period_id = chosen.period_id and applicable.endpoint_id = chosen.endpoint_id
),

-- A tier that lists no long-context rate has an unknown one wherever the standard tier has one.
prompt_sizes as (
    select * from endpoint_rates
    where is_tier
    union all by name
    select
        period_id,
        min(min_prompt_tokens) as min_prompt_tokens,
        'no long-context price is listed for this service tier' as missing_reason
    from endpoint_rates
    where min_prompt_tokens > 0 and (is_tier or service_tier = 'standard')
    group by period_id
    having not bool_or(is_tier)
),

evidence as (
    select
        route_id,
        count(seller_rank) > 0 as is_sold,
        list(distinct service_tier) filter (seller_rank is not null) as tiers
    from {{ ref('request_price_candidates') }}
    group by route_id
)

select
    periods.basis,
    periods.source,
    coalesce(periods.provider, '') as provider_key,
    periods.name,
    periods.service_tier,
    periods.month,
    periods.workload,
    periods.price_date,
    periods.starts_at,
    periods.ends_at,
    coalesce(rates.min_prompt_tokens, 0) as min_prompt_tokens,
    coalesce(
        lead(rates.min_prompt_tokens)
            over (partition by periods.period_id order by rates.min_prompt_tokens),
        9223372036854775807
    ) as below_prompt_tokens,
    periods.provider_id,
    periods.model_key,
    rates.spell_id,
    case
        when periods.priced_at is null and periods.basis = 'own_time' then 'the request has no time'
        when evidence.route_id is null then 'unknown model: no price is listed for this name'
        when not evidence.is_sold then 'neither its provider nor its maker lists a price'
        when not list_contains(evidence.tiers, periods.tier)
            then 'no price is listed for this service tier'
        when chosen.period_id is null then 'no price is known for that date'
        when rates.quarantine_reason is not null
            then 'the listed price cannot be used: ' || rates.quarantine_reason
        else rates.missing_reason
    end as unpriced_reason,
    {% for class in ['input', 'cache_read', 'cache_write', 'cache_write_1h', 'output'] %}
        if(unpriced_reason is null, rates.{{ class }}_usd_per_mtok, null)
            as {{ class }}_usd_per_mtok,
    {% endfor %}
    -- Catalogues write zero for reasoning that is billed as output.
    if(
        unpriced_reason is null,
        coalesce(nullif(rates.reasoning_usd_per_mtok, 0), rates.output_usd_per_mtok), null
    ) as reasoning_usd_per_mtok,
    coalesce(
        listed.input_usd_per_mtok, if(unpriced_reason is null, chosen.input_usd_per_mtok, null)
    )
        as listed_input_usd_per_mtok,
    coalesce(
        listed.output_usd_per_mtok, if(unpriced_reason is null, chosen.output_usd_per_mtok, null)
    )
        as listed_output_usd_per_mtok,
    periods.tier = 'free' or coalesce(
        unpriced_reason is null and rates.input_usd_per_mtok + rates.output_usd_per_mtok = 0, false
    ) as is_free,
    nullif(concat_ws(
        '; ',
        case
            when chosen.seller_rank = 4 then 'your price at ' || chosen.provider
            when chosen.seller_rank in (3, 7, 8) then 'the maker''s price'
        end,
        if(chosen.is_carried_back, 'first capture, carried back', null),
        if(chosen.is_stale, 'last price before it was delisted', null)
    ), '') as price_note
from periods
left join evidence on periods.route_id = evidence.route_id
left join chosen on periods.period_id = chosen.period_id
left join prompt_sizes as rates on periods.period_id = rates.period_id
left join endpoint_rates as listed
    on
        periods.period_id = listed.period_id
        and listed.service_tier = 'standard'
        and listed.min_prompt_tokens = 0
        and listed.quarantine_reason is null
