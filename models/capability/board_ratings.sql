with board_sources as (
    select
        board,
        min(source) as source
    from {{ ref('stg_battles') }}
    group by board
),

fitted as (
    select
        fits.* exclude (fits.board, fits.is_style_controlled),
        board_sources.source,
        'votes' as origin,
        false as is_own,
        fits.board || if(fits.is_style_controlled, '_style_controlled', '') as board,
        fits.rating - {{ z_95() }} * fits.se as low,
        fits.rating + {{ z_95() }} * fits.se as high
    from ({{ unpack(ref('arena_fit'), 'ratings') }}) as fits
    inner join board_sources on fits.board = board_sources.board
),

-- Token counts and the components of a composite have units too, but are no ratings of a model.
published as (
    select
        scores.model,
        scores.source,
        scores.score as rating,
        scores.low,
        scores.high,
        scores.n_samples as votes,
        'published' as origin,
        scores.scope = 'own' as is_own,
        concat_ws('_', scores.benchmark, scores.version) as board
    from {{ ref('stg_scores') }} as scores
    left join {{ ref('composite_components') }} as components
        on
            scores.source = components.source
            and components.benchmark_key = {{ benchmark_key('scores.benchmark') }}
    where
        scores.scale is not null
        and scores.source != 'artificial_analysis_tokens'
        and components.source is null
),

both_kinds as (
    select * from fitted
    union all by name
    select * from published
),

-- Two boards of one name are on different scales, so the later kind is renamed.
named as (
    select
        * replace (
            case
                when min((is_own, origin)) over (partition by board) = (is_own, origin) then board
                else board || if(is_own, ' (own)', ' (votes)')
            end as board
        )
    from both_kinds
),

-- A published board can list one name twice.
ratings as (
    select * from named
    qualify row_number() over (partition by board, model order by votes desc, rating desc) = 1
),

interval_ends as (
    select
        board,
        model,
        unnest([low, high]) as end_rating,
        unnest([true, false]) as is_low
    from ratings
    where low <= high
),

-- Counting down one sorted list saves comparing every pair. Ends that touch count as overlapping.
counted_ends as (
    select
        *,
        count(*) filter (where is_low) over downwards as lows_so_far,
        count(*) filter (where not is_low) over downwards as highs_so_far
    from interval_ends
    window downwards as (partition by board order by end_rating desc, is_low asc)
),

rank_ranges as (
    select
        board,
        model,
        1 + max(lows_so_far) filter (not is_low) as best_rank,
        max(highs_so_far) filter (is_low) as worst_rank
    from counted_ends
    group by board, model
)

select
    ratings.board,
    ratings.model as name,
    rated_names.model_id,
    ratings.origin,
    ratings.rating,
    ratings.se,
    ratings.low,
    ratings.high,
    rank_ranges.best_rank,
    rank_ranges.worst_rank,
    ratings.votes,
    ratings.vote_group,
    ratings.reason,
    ratings.is_own,
    case
        when ratings.rating is not null
            then rank() over (partition by ratings.board order by round(ratings.rating, 6) desc)
    end as rank
from ratings
left join rank_ranges on ratings.board = rank_ranges.board and ratings.model = rank_ranges.model
left join {{ ref('rated_names') }} as rated_names
    on ratings.source = rated_names.source and ratings.model = rated_names.name
