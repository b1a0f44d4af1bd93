with components as (select * from {{ ref('composite_components') }}),

-- A component with a source takes only that source's scores of the composite's own version.
observed as (
    select
        components.*,
        scores.model,
        scores.score,
        scores.scope = 'own' as is_own
    from components
    inner join {{ ref('stg_scores') }} as scores
        on
            components.source = scores.source
            and components.version is not distinct from scores.version
            and components.benchmark_key = {{ benchmark_key('scores.benchmark') }}
    union all by name
    select
        components.*,
        cells.model_id as model,
        cells.score,
        cells.scope = 'own' as is_own
    from components
    inner join {{ ref('score_cells') }} as cells
        on components.benchmark_key = {{ benchmark_key('cells.benchmark') }}
    where components.source is null
),

-- Repeats are averaged. A user's own score only fills a gap, so it moves no public figure.
shares as (
    select
        scale,
        model,
        benchmark_key,
        is_own,
        min(source) as source,
        avg(least(1, greatest(0, (score - zero_at) / (full_at - zero_at))) order by score) as share
    from observed
    group by scale, model, benchmark_key, is_own
    qualify is_own = min(is_own) over (partition by scale, model, benchmark_key)
),

models as (
    select distinct
        scale,
        model
    from shares
),

categories as (
    select
        components.scale,
        components.composite,
        components.version,
        models.model,
        components.category,
        min(shares.source) as source,
        max(components.weight) as weight,
        avg(shares.share order by shares.share) as share,
        count(shares.share) as n_components,
        bool_or(shares.is_own) as is_own,
        list(components.benchmark) filter (shares.share is null) as missing
    from components
    inner join models on components.scale = models.scale
    left join shares
        on
            components.scale = shares.scale
            and models.model = shares.model
            and components.benchmark_key = shares.benchmark_key
    group by
        components.scale, components.composite, components.version,
        models.model, components.category
),

composites as (
    select
        scale,
        composite,
        version,
        model,
        min(source) as source,
        case
            when count(share) = count(*)
                then 100 * sum(weight * share order by category) / sum(weight)
        end as value,
        sum(n_components) as n_components,
        sum(weight) filter (share is not null) / sum(weight) as share_of_weight,
        nullif(array_to_string(list_sort(flatten(list(missing))), ', '), '') as missing_components,
        bool_or(is_own) as is_own
    from categories
    group by scale, composite, version, model
)

select
    composites.scale,
    composites.composite,
    composites.version,
    composites.model as name,
    composites.value,
    cast(composites.n_components as bigint) as n_components,
    composites.share_of_weight,
    composites.missing_components,
    composites.is_own,
    if(composites.source is null, composites.model, rated_names.model_id) as model_id,
    case when composites.value is null then 'it lacks ' || composites.missing_components end
        as reason
from composites
left join {{ ref('rated_names') }} as rated_names
    on composites.source = rated_names.source and composites.model = rated_names.name
