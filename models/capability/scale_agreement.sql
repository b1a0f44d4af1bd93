select
    scale_a,
    scale_b,
    {{ spearman_columns('rank_a', 'rank_b') }},
    median(abs(percentile_gap)) as median_percentile_gap
from (select * exclude (n_models) from {{ ref('scale_outliers') }})
group by scale_a, scale_b
