select
    'theta' as scale,
    model_id,
    theta as value,
    se,
    theta - 1.959964 * se as low,
    theta + 1.959964 * se as high,
    reason,
    n_benchmarks,
    false as is_own
from ({{ unpack(ref('theta_fit'), 'models') }})
where variant = 'published'
