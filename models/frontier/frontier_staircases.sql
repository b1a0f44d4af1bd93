select
    days.day,
    corners.* exclude (corners.valid_from, corners.valid_to)
from ({{ frontier_chart_days(ref('frontiers'), 6) }}) as days
inner join {{ ref('frontiers') }} as frontiers on days.frontier_id = frontiers.frontier_id
inner join {{ ref('frontier_corners') }} as corners
    on
        ({{ frontier_name('frontiers') }}) = ({{ frontier_name('corners') }})
        and days.day >= corners.valid_from
        and days.day < coalesce(corners.valid_to, 'infinity')
order by days.frontier_id, days.day, corners.accuracy
