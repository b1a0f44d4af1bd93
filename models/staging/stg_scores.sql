-- A newer copy of a source replaces the older one benchmark by benchmark. A user's own files are
-- not copies of one another, so there the newer import replaces only the same model's score.
with scores as (
    select
        *,
        {{ benchmark_key('benchmark') }} as benchmark_key,
        -- Copies of Epoch's hub hold the same runs whether or not they state a version.
        case when source != 'epoch' then version end as kept_version,
        case when scope = 'own' then model end as own_model
    from {{ known_rows('scores') }}
)

select * exclude (benchmark_key, kept_version, own_model)
from scores
qualify
    rank() over (
        partition by source, scope, benchmark_key, kept_version, own_model
        order by coalesce(captured_at, imported_at) desc, imported_at desc, import_id desc
    ) = 1
