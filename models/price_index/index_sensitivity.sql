select
    results.*,
    specs.description,
    specs.based_on
from ({{ unpack(ref('index_fit'), 'sensitivity') }}) as results
inner join {{ ref('index_specs') }} as specs on results.spec = specs.spec and specs.unit = 'token'
order by results.rate
