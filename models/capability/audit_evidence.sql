with with_theta as (
    select * from {{ ref('scale_agreement') }}
    where scale_a = 'theta'
),

-- Of Arena's boards, the overall one that shares most models with theta.
criteria as (
    select * from with_theta
    where scale_b in ('eci', 'release_date') or starts_with(scale_b, 'arena')
    qualify row_number() over (
        partition by if(starts_with(scale_b, 'arena'), 'arena', scale_b)
        order by ends_with(scale_b, 'overall') desc, n_models desc, scale_b asc
    ) = 1
),

pair_samples (subject, min_models) as (
    values ('all pairs', 0), ('well-covered pairs', {{ var('audit_min_models') }})
)

select * from ({{ unpack(ref('audit_fit'), 'evidence') }})
union all by name
select * from ({{ unpack(ref('theta_fit'), 'evidence') }})
union all by name
select
    'scoring' as inference,
    'flagged_anchors' as measure,
    design as subject,
    case when count(flagged) > 0 then count(*) filter (flagged) end as value,
    count(flagged) as n,
    case when count(flagged) = 0 then 'no anchor can be tested' end as reason
from {{ ref('benchmark_dif') }}
where is_anchor
group by design
union all by name
select
    'generalisation' as inference,
    'median_anchor_spearman' as measure,
    pair_samples.subject,
    median(pairs.spearman) as value,
    count(pairs.spearman) as n,
    case when count(pairs.spearman) = 0 then 'no two anchors share enough models' end as reason
from pair_samples
left join {{ ref('anchor_agreement') }} as pairs on pair_samples.min_models <= pairs.n_models
group by pair_samples.subject
union all by name
select
    'saturation' as inference,
    'ever_saturated_benchmarks' as measure,
    cast(margin as varchar) as subject,
    count(first_saturated_month) as value,
    count(*) as n
from {{ ref('benchmark_saturation') }}
group by margin
union all by name
select
    'extrapolation' as inference,
    'spearman_with_theta' as measure,
    scale_b as subject,
    spearman as value,
    n_models as n,
    reason
from criteria
