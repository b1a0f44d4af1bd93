-- One row per listed price and time: copies of a capture and corrected records are left out.
with known as (
    select * from {{ known_rows('prices') }}
    where gap_reason is null
),

catalogue_files as (
    select
        source,
        import_id,
        file_sha256,
        bool_and(captured_at is null) as is_undated,
        sum(hash(model, service_tier, input_usd_per_mtok, output_usd_per_mtok)) as fingerprint
    from known
    where scope = 'market'
    group by source, import_id, file_sha256
),

-- A list with no date counts as of its import, unless it is a dated capture under another name.
undated_copies as (
    select
        import_id,
        file_sha256
    from catalogue_files
    qualify is_undated and not bool_and(is_undated) over (partition by source, fingerprint)
),

dated as (
    select
        known.* replace (
            case
                when known.valid_from is null then coalesce(known.captured_at, known.imported_at)
                else known.captured_at
            end as captured_at
        )
    from known
    anti join undated_copies
        on
            known.import_id = undated_copies.import_id
            and known.file_sha256 = undated_copies.file_sha256
),

-- Some copies of LiteLLM's map leave out the provider, which its other captures give for the key.
with_providers as (
    select
        * replace (
            case
                when scope = 'market' and provider is null and alias_of is null
                    then
                        arg_min(provider, (captured_at, provider))
                            over (partition by scope, source, model)
                else provider
            end as provider
        )
    from dated
)

select *
from with_providers
qualify row_number() over (
    partition by
        scope, case when scope != 'own' then source end, provider, model,
        {{ service_tier('service_tier') }}, coalesce(min_prompt_tokens, 0),
        window_timezone, window_weekdays, window_start_minute, window_end_minute,
        valid_from, case when valid_from is null then captured_at end
    order by
        coalesce(recorded_at, captured_at, imported_at) desc nulls last,
        coalesce(upper(currency), 'USD') = 'USD' desc,
        is_embedded desc, imported_at desc, file_name desc, file_line desc
) = 1
