{{ config(materialized='view') }}

-- The solver's rows in each graded attempt. A log may put the grade on only one of them.
with requests as (
    select
        *,
        -- A row is an attempt in itself unless something ties it to others.
        case
            when task is null or (trial is null and request_id is null and call_index is null)
                then {{ row_hash('file_name, file_line, request_id, timestamp, output_tokens') }}
        end as lone_row
    from {{ ref('request_costs') }}
    where
        not is_example
        and role = 'solver'
        and (score is not null or task is not null)
        and workload in (
            select graded.workload from {{ ref('request_costs') }} as graded
            where graded.score is not null
        )
),

-- A spell's price was not yet to be had while an earlier, dearer one was in force.
price_cuts as (
    select
        spells.spell_id,
        cast(max(dearer.valid_to) as date) as cut_on
    from {{ ref('price_spells') }} as spells
    inner join {{ ref('price_spells') }} as dearer
        on
            (spells.endpoint_id, spells.service_tier, spells.min_prompt_tokens)
            = (dearer.endpoint_id, dearer.service_tier, dearer.min_prompt_tokens)
            and spells.valid_from >= dearer.valid_to
            and spells.input_usd_per_mtok + spells.output_usd_per_mtok
            < dearer.input_usd_per_mtok + dearer.output_usd_per_mtok
    where dearer.quarantine_reason is null and dearer.window_timezone is null
    group by spells.spell_id
)

select
    {{ row_hash('workload, provider, model, effort') }} as curve_key,
    {{ row_hash('curve_key, task, trial, lone_row') }} as attempt_key,
    requests.* exclude (requests.lone_row),
    price_cuts.cut_on
from requests
left join price_cuts on requests.spell_id = price_cuts.spell_id
qualify count(requests.score) over (partition by attempt_key) > 0
