{{ unpack(ref('summary_fit'), 'bills') }}
