-- A name may match several effort settings of a model, but never two models.
select
    matches.source,
    matches.provider,
    matches.name,
    list(distinct scored.model_key) as model_keys
from {{ ref('dated_crosswalk') }} as matches
inner join {{ ref('scored_models') }} as scored on matches.model_id = scored.model_id
group by matches.source, matches.provider, matches.name, matches.valid_from
having count(distinct scored.model_key) > 1
