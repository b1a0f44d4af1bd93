select
    kind,
    name,
    value,
    value is distinct from default_value as is_changed
from {{ source('build', 'settings') }}
where kind != 'import'
