-- How do the models with the highest theta fare on ECI, Arena and the Artificial Analysis index?
select
    model_id,
    max(value) filter (scale = 'theta') as theta,
    max(se) filter (scale = 'theta') as theta_se,
    max(value) filter (scale = 'eci') as eci,
    max(value) filter (scale = 'arena/text/overall') as arena,
    max(value) filter (scale = 'artificial_analysis_v4.1') as artificial_analysis
from {{ ref('capability') }}
group by model_id
-- A theta from one or two benchmarks is too loose to rank by.
having max(n_benchmarks) filter (scale = 'theta') >= 4
order by theta desc nulls last, model_id asc
limit 25
