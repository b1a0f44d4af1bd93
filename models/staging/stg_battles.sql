-- One row per board and distinct vote, with its count. Overlapping exports repeat a vote at the
-- same time. Votes with no time add up across files, unless the files are the same.
with by_file as (
    select
        board,
        model_a,
        model_b,
        winner,
        timestamp,
        style,
        case when timestamp is null then file_sha256 end as untimed_file,
        min(source) as source,
        sum(coalesce(votes, 1)) as votes
    from {{ known_rows('battles') }}
    group by board, model_a, model_b, winner, timestamp, style, import_id, file_sha256
)

select
    board,
    model_a,
    model_b,
    winner,
    timestamp,
    style,
    min(source) as source,
    cast(max(votes) as bigint) as votes
from by_file
group by board, model_a, model_b, winner, timestamp, style, untimed_file
