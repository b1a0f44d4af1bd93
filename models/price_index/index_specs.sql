{% set sample_settings = [
    'source', 'sample', 'input_ratio', 'scale', 'theta_variant', 'max_relative_se',
    'max_age_months', 'max_listing_lag_months', 'from_month',
] %}
{% set inherited = sample_settings + [
    'correction', 'window_months', 'splice', 'provider_effects',
] %}

with recursive given as ({{ seed_with_workspace_rows('index_variants') }}
),

-- A workspace row with a built-in spec's name changes only the cells that it fills.
variants as (
    select
        spec,
    {% for column in inherited + ['based_on', 'description', 'per_task', 'all_estimators'] %}
        arg_max({{ column }}, is_from_workspace) as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
    from given
    group by spec
),

resolved as (
    select
        spec,
        {{ inherited | join(', ') }}
    from variants
    where spec = 'headline'
    union all
    select
        variants.spec,
    {% for column in inherited %}
        coalesce(variants.{{ column }}, resolved.{{ column }}){{ ',' if not loop.last }}
    {% endfor %}
    from variants
    inner join resolved on coalesce(variants.based_on, 'headline') = resolved.spec
    where variants.spec != 'headline'
),

units as (
    select
        variants.spec,
        unnest(if(variants.per_task, ['token', 'task'], ['token'])) as unit,
        if(variants.spec = 'headline', null, coalesce(variants.based_on, 'headline')) as based_on,
        coalesce(variants.description, variants.spec) as description,
        resolved.* exclude (spec),  -- noqa: RF02
        coalesce(variants.all_estimators, false) as all_estimators
    from variants
    left join resolved on variants.spec = resolved.spec
)

select
    *,
    dense_rank() over (order by unit, {{ sample_settings | join(', ') }}) as sample_id,
    source || if(sample = 'endpoint', ' endpoints', ' models') as market
from units
order by spec, unit
