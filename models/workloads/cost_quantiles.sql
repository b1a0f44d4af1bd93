{{ unpack(ref('summary_fit'), 'quantiles') }}
