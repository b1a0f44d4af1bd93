-- A level stays as it was in the release that first published it.
select
    released.release,
    released.estimator,
    released.month,
    released.level as released_level,
    today.level
from {{ source('released', 'unrevised_index') }} as released
inner join {{ ref('unrevised_index') }} as today
    on
        released.estimator = today.estimator
        and released.month = today.month
        and released.release = today.first_release
where released.level != today.level
