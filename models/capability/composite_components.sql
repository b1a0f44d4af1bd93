-- One row per composite, version and component. A workspace's definition replaces the seed's whole.
with listed as (
    select * from ({{ seed_with_workspace_rows('composite_weights') }})
    where composite is not null
    qualify is_from_workspace = max(is_from_workspace) over (partition by composite, version)
),

-- With no benchmark named, the source's categories weigh the same, in each of its versions.
by_category as (
    select distinct
        listed.composite,
        listed.source,
        scores.version,
        scores.benchmark,
        coalesce(scores.category, scores.benchmark) as category
    from listed
    inner join {{ ref('stg_scores') }} as scores
        on
            listed.source = scores.source
            and coalesce(listed.version = scores.version, listed.version is null)
    where listed.benchmark is null and scores.scale is null
),

components as (
    select
        listed.composite,
        listed.version,
        listed.source,
        listed.zero_at,
        listed.full_at,
        coalesce(listed.weight, 1) as weight,
        if(listed.source is null, coalesce(names.benchmark, listed.benchmark), listed.benchmark)
            as benchmark,
        listed.benchmark as category
    from listed
    left join {{ ref('benchmark_names') }} as names
        on names.benchmark_key = {{ benchmark_key('listed.benchmark') }}
    where listed.benchmark is not null
    union all by name
    select
        *,
        1 as weight
    from by_category
)

select
    * replace (coalesce(zero_at, 0) as zero_at, coalesce(full_at, 1) as full_at),
    concat_ws('_', composite, version) as scale,
    {{ benchmark_key('benchmark') }} as benchmark_key
from components
