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
        base_model
    from {{ ref('score_cells') }}
    where scope = 'public'
),

ecis as ({{ unpack(ref('eci_fit'), 'models') }}),

-- ECI has one value for all of a model's efforts.
public_ecis as (
    select
        ecis.* exclude (ecis.scale, ecis.model, ecis.reason),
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
    left join ecis on public_models.base_model = ecis.model
),

own_ecis as (
    select
        * exclude (model),
        model as model_id,
        true as is_own
    from ({{ unpack(ref('own_fit'), 'eci_models') }})
),

fitted as (
    select
        'theta' as scale,
        model_id,
        theta as value,
        se,
        theta - {{ z_95() }} * se as low,
        theta + {{ z_95() }} * se as high,
        reason,
        n_benchmarks,
        is_own
    from thetas
    union all by name
    select * from public_ecis
    union all by name
    select * from own_ecis
),

summaries as (
    select
        board as scale,
        name,
        model_id,
        rating as value,
        se,
        low,
        high,
        reason,
        is_own,
        votes,
        'board' as family
    from {{ ref('board_ratings') }}
    union all by name
    select
        scale,
        name,
        model_id,
        value,
        reason,
        n_components as n_benchmarks,
        is_own,
        'composite' as family
    from {{ ref('composite_scores') }}
),

-- A name that matches no scored model stands for itself. A user's scale may be named like another.
named_summaries as (
    select
        * replace (
            coalesce(model_id, name) as model_id,
            case
                when
                    scale in (select fitted.scale from fitted)
                    or scale = 'release_date'
                    or family != max(family) over (partition by scale)
                    then scale || ' (' || family || ')'
                else scale
            end as scale
        )
    from summaries
)

select
    *,
    model_id as name
from fitted
union all by name
select * exclude (votes, family)
from named_summaries
-- Of several names for one model, the one with a value, its own spelling or most votes stands.
qualify row_number() over (
    partition by scale, model_id
    order by value is null asc, name != model_id asc, votes desc, name asc
) = 1
