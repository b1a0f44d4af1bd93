select * from ({{ unpack(ref('index_fit'), 'series') }})
order by spec, unit, estimator, month
