select * from ({{ unpack(ref('index_fit'), 'windows') }})
order by spec, unit, month
