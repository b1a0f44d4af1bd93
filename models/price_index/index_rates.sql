select * from ({{ unpack(ref('index_fit'), 'rates') }})
order by spec != 'headline' asc, spec asc, unit desc, estimator asc
