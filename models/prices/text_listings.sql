-- One row per listed price of a text model, with its identity and any fault that it shows alone.
with listings as (
    select
        *,
        coalesce(valid_from, captured_at, {{ earliest_time() }}) as listed_at
    from {{ ref('stg_prices') }}
    where
        coalesce(mode, 'chat') in ('chat', 'completion', 'responses')
        and (alias_of is null or input_usd_per_mtok is not null)
        -- Catalogues file some media models under chat, and list price bands as models.
        and not (
            scope = 'market' and regexp_matches(
                lower(model),
                'audio|realtime|embed|rerank|whisper|voxtral|lyria|nano-banana|ocr'
                || '|\b(tts|image|flux|moderation|transcribe)\b|^(together|fireworks)-ai-'
            )
        )
),

identified as (
    select
        listings.* replace (
            {{ service_tier('coalesce(listings.service_tier, names.service_tier)') }}
                as service_tier,
            coalesce(listings.min_prompt_tokens, 0) as min_prompt_tokens
        ),
        names.provider_id,
        names.maker,
        names.maker_provider_id,
        names.model_key,
        names.is_regional,
        names.is_floating,
        names.is_alias,
        names.is_fine_tune
    from listings
    inner join {{ ref('dated_names') }} as names
        on
            {{ same_name('listings', 'names', column='model') }}
            and listings.listed_at >= names.valid_from
            and listings.listed_at < names.valid_to
)

select
    row_number() over (
        order by
            scope, source, provider, model, listed_at, valid_from, service_tier, min_prompt_tokens,
            window_timezone, window_weekdays, window_start_minute, window_end_minute, file_line
    ) as listing_id,
    *,
    coalesce(provider_id, lower(provider), 'unspecified') as seller,
    service_tier = 'standard' and min_prompt_tokens = 0 and window_start_minute is null
        as is_base_rate,
    concat_ws(
        ', ',
        concat_ws(' ', source, source_version),
        file_name,
        'entry ' || file_line,
        'captured ' || cast(captured_at as date),
        'sha256 ' || left(file_sha256, 12)
    ) as origin,
    case
        when input_usd_per_mtok < 0 or output_usd_per_mtok < 0 then 'placeholder'
        when input_usd_per_mtok is null or output_usd_per_mtok is null then 'no posted price'
        when upper(currency) != 'USD' then 'foreign currency'
        when scope != 'market' then null
        -- Nobody sells a prompt and gives the answer away, or makes only long prompts free.
        when input_usd_per_mtok > 0 and output_usd_per_mtok = 0 then 'placeholder'
        when
            min_prompt_tokens > 0 and input_usd_per_mtok = 0
            and max(input_usd_per_mtok) over (partition by source, provider, model, listed_at) > 0
            then 'placeholder'
    end as fault
from identified
