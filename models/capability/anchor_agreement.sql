with anchors as (
    select benchmark from {{ ref('benchmark_battery') }}
    where is_anchor
),

best_scores as (
    select
        cells.benchmark,
        cells.model_id,
        max(cells.score) as score
    from {{ ref('score_cells') }} as cells
    inner join anchors on cells.benchmark = anchors.benchmark
    where cells.scope = 'public'
    group by cells.benchmark, cells.model_id
),

ranked as (
    select
        a.benchmark as anchor_a,
        b.benchmark as anchor_b,
        {{ mid_rank('a.score', 'a.benchmark, b.benchmark') }} as rank_a,
        {{ mid_rank('b.score', 'a.benchmark, b.benchmark') }} as rank_b
    from best_scores as a
    inner join best_scores as b on a.model_id = b.model_id and a.benchmark < b.benchmark
)

select
    a.benchmark as anchor_a,
    b.benchmark as anchor_b,
    {{ spearman_columns('ranked.rank_a', 'ranked.rank_b') }}
from anchors as a
inner join anchors as b on a.benchmark < b.benchmark
left join ranked on a.benchmark = ranked.anchor_a and b.benchmark = ranked.anchor_b
group by a.benchmark, b.benchmark
