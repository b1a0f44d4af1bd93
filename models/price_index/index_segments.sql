-- One row per part of the headline's market and endpoint in it: by maker, and by third of theta.
with endpoints as (
    select
        endpoint,
        min(maker) as maker,
        ntile(3) over (order by avg(distinct theta), endpoint) as third
    from {{ ref('index_sample') }}
    group by endpoint
),

members as (
    select
        'headline' as spec,
        unnest(['maker: ' || maker, 'band: ' || ['lowest', 'middle', 'highest'][third] || ' third'])
            as segment,
        endpoint
    from endpoints
)

select *
from members
where segment is not null
qualify count(*) over (partition by segment) >= {{ var('index_min_endpoints') }}
