select
    *,
    spearman >= {{ var('audit_min_correlation') }} as agrees
from ({{ unpack(ref('item_fit'), 'agreement') }})
