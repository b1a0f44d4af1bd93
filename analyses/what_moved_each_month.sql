-- Did each month's movement come from price changes, entry or exit, and which model led it?
select
    month,
    sum(contribution) as movement,
    coalesce(sum(contribution) filter (where cause = 'price change'), 0) as price_changes,
    coalesce(sum(contribution) filter (where cause = 'entry'), 0) as entry,
    coalesce(sum(contribution) filter (where cause = 'exit'), 0) as exit,
    arg_max(endpoint || ' (' || cause || ')', abs(contribution)) as largest
from {{ ref('index_contributions') }}
group by month
order by month
