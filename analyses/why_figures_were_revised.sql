-- What has changed in the inputs since each release?
select
    release,
    cause,
    count(*) as n,
    min(subject) as for_example
from {{ ref('revision_causes') }}
group by release, cause
order by release, cause
