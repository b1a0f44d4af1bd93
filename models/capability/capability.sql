with public_thetas as (
    select * from ({{ unpack(ref('theta_fit'), 'models') }})
    where variant = 'published'
),

own_thetas as ({{ unpack(ref('own_fit'), 'theta_models') }}),

thetas as (
    select
        *,
        true as is_own
    from own_thetas
    where theta is not null or model_id not in (select public_thetas.model_id from public_thetas)
    union all by name
    select
        *,
        false as is_own
    from public_thetas
    where
        model_id not in (
            select own_thetas.model_id from own_thetas
            where own_thetas.theta is not null
        )
),

public_models as (
    select distinct
        model_id,
        model_key
    from {{ ref('score_cells') }}
    where scope = 'public'
),

-- ECI has one value for all of a model's efforts.
public_ecis as (
    select
        ecis.* exclude (scale, model, reason),
        public_models.model_id,
        false as is_own,
        coalesce(ecis.scale, 'eci') as scale,
        case
            when ecis.scale is not null then ecis.reason
            else
                'undated, too old, or scored on fewer than '
                || '{{ var("eci_min_benchmarks") | int }} benchmarks of the index'
        end as reason
    from public_models
    left join ({{ unpack(ref('eci_fit'), 'models') }}) as ecis
        on public_models.model_key = ecis.model
),

own_ecis as (
    select
        * exclude (model),
        model as model_id,
        true as is_own
    from ({{ unpack(ref('own_fit'), 'eci_models') }})
)

select
    'theta' as scale,
    model_id,
    theta as value,
    se,
    theta - 1.959964 * se as low,
    theta + 1.959964 * se as high,
    reason,
    n_benchmarks,
    is_own
from thetas
union all by name
select * from public_ecis
union all by name
select * from own_ecis
