with unmatched as (
    select
        names.source,
        names.provider,
        names.name,
        arg_max(names.model_key, names.valid_from) as model_key,
        case
            when bool_or(names.is_fine_tune) then 'a fine-tune'
            when arg_max(names.basis, names.valid_from) = 'refused' then 'refused by an alias row'
            when
                arg_max(names.is_alias, names.valid_from)
                then 'a floating name with no dated alias'
            else 'no scored model is certainly the same'
        end as reason
    from {{ ref('dated_names') }} as names
    semi join {{ ref('crosswalk') }} as crosswalk
        on
            {{ same_name('names', 'crosswalk') }}
            and crosswalk.model_id is null
    group by names.source, names.provider, names.name
),

scored as (
    select
        model_key,
        min(model_id) as model_id
    from {{ ref('scored_models') }}
    group by model_key
),

-- Only keys that begin alike are compared, which keeps the work far below every pair.
nearest as (
    select
        wanted.model_key,
        max_by(
            scored.model_id,
            (jaro_winkler_similarity(wanted.model_key, scored.model_key), scored.model_id),
            3
        ) as candidates
    from (select distinct unmatched.model_key from unmatched) as wanted
    inner join scored on left(wanted.model_key, 3) = left(scored.model_key, 3)
    group by wanted.model_key
)

select
    unmatched.source,
    unmatched.provider,
    unmatched.name,
    unmatched.reason,
    array_to_string(nearest.candidates, ', ') as nearest_model_ids
from unmatched
left join nearest on unmatched.model_key = nearest.model_key
order by unmatched.source, unmatched.provider, unmatched.name
