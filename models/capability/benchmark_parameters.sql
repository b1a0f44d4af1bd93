with public_thetas as ({{ unpack(ref('theta_fit'), 'benchmarks') }}),

public_ecis as ({{ unpack(ref('eci_fit'), 'benchmarks') }}),

fitted as (
    select
        * exclude (sigma),
        'theta' as scale,
        false as is_own
    from public_thetas
    union all by name
    select
        *,
        'eci' as scale,
        false as is_own
    from public_ecis
    union all by name
    select
        *,
        'theta' as scale,
        true as is_own,
        difficulty - {{ z_95() }} * se as low,
        difficulty + {{ z_95() }} * se as high
    from ({{ unpack(ref('own_fit'), 'theta_benchmarks') }})
    union all by name
    select
        *,
        'eci' as scale,
        true as is_own
    from ({{ unpack(ref('own_fit'), 'eci_benchmarks') }})
)

select * replace (coalesce(is_reference, false) as is_reference)
from fitted
-- A public benchmark that the public fit could not place may still be placed by a user's scores.
qualify row_number() over (partition by scale, benchmark order by slope is null, is_own) = 1
