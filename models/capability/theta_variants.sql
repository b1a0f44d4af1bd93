-- One row per fit and public model that the fit could place.
select
    variant,
    model_id,
    theta,
    se,
    n_cells,
    n_benchmarks,
    information
from ({{ unpack(ref('theta_fit'), 'models') }})
where theta is not null
