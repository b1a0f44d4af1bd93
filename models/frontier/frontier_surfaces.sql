select
    *,
    {{ quarterly_decline('rate') }} as quarterly_decline
from ({{ fitted_table(ref('frontier_fit'), ref('frontiers'), 'surfaces') }})
