-- A newer copy of a source replaces the older one benchmark by benchmark. Copies of one date may be
-- pages of one list, and a user's own files are no copies: these replace only the same model.
with scores as (
    select
        *,
        {{ benchmark_key('benchmark') }} as benchmark_key,
        -- Copies of Epoch's hub hold the same runs whether or not they state a version.
        case when source != 'epoch' then version end as kept_version,
        case when scope != 'own' then file_name end as copy_name,
        coalesce(captured_at, imported_at) as copied_at
    from {{ known_rows('scores') }}
)

select
    * exclude (benchmark_key, kept_version, copy_name, copied_at)
    -- The hub's own files lack these two, so an older copy supplies them.
    replace (
        coalesce(benchmark_release_date, min(benchmark_release_date) over copies)
            as benchmark_release_date,
        coalesce(evaluated_by, min(evaluated_by) over copies_of_model) as evaluated_by
    )
from scores
window
    copies as (partition by source, scope, benchmark_key, kept_version),
    copies_of_model as (partition by source, scope, benchmark_key, kept_version, model)
qualify
    (scope = 'own' or copied_at is not distinct from max(copied_at) over copies)
    and rank() over (
        copies_of_model order by copied_at desc, imported_at desc, import_id desc, copy_name desc
    ) = 1
