select
    sample.month,
    sample.endpoint,
    sample.model_id,
    sample.provider as maker,
    sample.price as usd_per_mtok,
    sample.is_makers_price,
    sample.quality as theta,
    sample.se as theta_se,
    sample.weight
from {{ ref('index_rows') }} as sample
inner join {{ ref('index_specs') }} as specs on sample.sample_id = specs.sample_id
where specs.spec = 'headline' and specs.unit = 'token'
order by sample.month, sample.endpoint, sample.model_id
