-- One row per score of the user's own: imported as such, or the mean grade on a workload.
select
    model_id,
    model_key,
    benchmark,
    score,
    performance,
    n_samples
from {{ ref('score_cells') }}
where scope = 'own'
