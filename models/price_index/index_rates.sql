select * from ({{ unpack(ref('index_fit'), 'rates') }})
order by spec != 'headline', spec, unit desc, estimator
