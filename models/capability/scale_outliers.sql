with scales as (
    select
        scale,
        model_id,
        value
    from {{ ref('capability') }}
    where value is not null and not is_own
    union all
    select
        'release_date' as scale,
        model_id,
        epoch(min(release_date)) as value
    from {{ ref('score_cells') }}
    where scope = 'public' and release_date is not null
    group by model_id
),

ranked as (
    select
        a.scale as scale_a,
        b.scale as scale_b,
        a.model_id,
        count(*) over (partition by a.scale, b.scale) as n_models,
        {{ mid_rank('-a.value', 'a.scale, b.scale') }} as rank_a,
        {{ mid_rank('-b.value', 'a.scale, b.scale') }} as rank_b
    from scales as a
    inner join scales as b on a.model_id = b.model_id
    -- Each pair comes once, with theta first.
    where (a.scale != 'theta', a.scale) < (b.scale != 'theta', b.scale)
)

select
    *,
    100 * (rank_b - rank_a) / n_models as percentile_gap,
    row_number() over (
        partition by scale_a, scale_b order by abs(rank_b - rank_a) desc, model_id asc
    ) as outlier_order
from ranked
