{{ config(tags=['portable']) }}

-- Only records whose hash repeats are sorted, so a log with no copies costs one cheap pass.
with repeated_hashes as (
    select record_hash
    from {{ ref('stg_requests') }}
    group by record_hash
    having count(*) > 1
),

identified as (
    select
        records.*,
        case
            when length(records.request_id) >= 8 then {{ row_hash('records.request_id') }}
            -- A short id is a row number, which another model's file will use again.
            when records.request_id is not null
                then {{ row_hash('request_id, model, effort, workload, task, trial') }}
            else {{ row_hash('timestamp, model, provider, effort, workload, task, trial, calls,
                call_index, role, service_tier, fresh_input_tokens, cache_read_tokens,
                cache_write_tokens, output_tokens, billed_usd, score, label') }}
        end as identity_hash,
        -- With no time of day and no task, equal counts may be chance; an equal line is not.
        case
            when records.request_id is not null or records.task is not null then 0
            when records.timestamp is null then records.file_line
            when records.calls = 1 and records.timestamp = date_trunc('day', records.timestamp)
                then records.file_line
            else 0
        end as identity_line
    from {{ ref('stg_requests') }} as records
    inner join repeated_hashes on records.record_hash = repeated_hashes.record_hash
),

-- Equal rows with no id in one file are separate requests; another file may repeat each of them.
numbered as (
    select
        *,
        case
            when request_id is not null then 1
            else
                row_number() over (
                    partition by record_hash, identity_hash, identity_line, file_sha256
                    order by file_line
                )
        end as occurrence
    from identified
),

ranked as (
    select
        *,
        row_number() over (
            partition by record_hash, identity_hash, identity_line, occurrence
            order by
                coalesce(fresh_input_tokens, 0) + coalesce(cache_read_tokens, 0)
                + coalesce(cache_write_tokens, 0) + coalesce(output_tokens, 0) desc,
                timestamp is null asc,
                billed_usd is null asc,
                score is null asc,
                reasoning_tokens is null asc,
                imported_at desc,
                timestamp asc,
                file_sha256 asc,
                file_line desc
        ) as fullness_rank
    from numbered
)

select
    {{ request_columns() }},
    billed_usd,
    usage_is_lower_bound,
    record_hash
from ranked
where fullness_rank = 1
