select
    {{ frontier_name('frontiers') }},
    nodes.grid,
    nodes.start_date as day,
    nodes.level_step,
    nodes.accuracy,
    nodes.best_accuracy
from {{ ref('frontier_rate_nodes') }} as nodes
inner join {{ ref('frontiers') }} as frontiers on nodes.frontier_id = frontiers.frontier_id
where nodes.date_step % 4 = 0 and nodes.level_step % 5 = 2
