select
    {{ frontier_name('frontiers') }},
    fitted.* exclude (frontier_id)
from ({{ unpack(ref('frontier_fit'), 'parameters') }}) as fitted
inner join {{ ref('frontiers') }} as frontiers on fitted.frontier_id = frontiers.frontier_id
