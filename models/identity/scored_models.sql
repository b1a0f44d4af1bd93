-- One row per publicly scored variant. Its id is its name as the scores spell it.
with scored as (
    select
        model as model_id,
        min(release_date) as release_date,
        min(developer) as developer
    from {{ ref('stg_scores') }}
    where source = 'epoch' and scope = 'public' and scale is null
    group by model
)

select
    scored.model_id,
    names.name_key as model_key,
    names.family_key,
    coalesce(makers.maker, scored.developer) as maker,
    names.snapshot,
    names.effort,
    names.leaf,
    -- Effort settings of one model came out together, so an undated one takes the others' date.
    coalesce(scored.release_date, min(scored.release_date) over (partition by names.name_key))
        as release_date
from scored
inner join {{ ref('parsed_names') }} as names on scored.model_id = names.name
left join {{ ref('makers') }} as makers on regexp_matches(names.name_key, makers.key_pattern)
qualify row_number() over (partition by scored.model_id order by makers.maker) = 1
