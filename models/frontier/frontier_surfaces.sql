select
    {{ frontier_name('frontiers') }},
    fitted.* exclude (frontier_id),
    {{ quarterly_decline('fitted.rate') }} as quarterly_decline
from ({{ unpack(ref('frontier_fit'), 'surfaces') }}) as fitted
inner join {{ ref('frontiers') }} as frontiers on fitted.frontier_id = frontiers.frontier_id
