-- One row per name in votes, ratings or scores that the crosswalk matches, with one scored variant.
select
    crosswalk.source,
    crosswalk.name,
    crosswalk.model_id
from {{ ref('crosswalk') }} as crosswalk
inner join {{ ref('scored_models') }} as scored on crosswalk.model_id = scored.model_id
where crosswalk.provider is null
qualify row_number() over (
    partition by crosswalk.source, crosswalk.name
    order by {{ variant_order('crosswalk.name', 'crosswalk.effort') }}
) = 1
