-- About which models does theta disagree most with ECI and with Arena's voters?
select
    scale_b as other_scale,
    model_id,
    rank_a as rank_by_theta,
    rank_b as rank_by_other,
    n_models
from {{ ref('scale_outliers') }}
where scale_a = 'theta' and scale_b in ('eci', 'arena/text/overall') and outlier_order <= 10
order by scale_b, outlier_order
