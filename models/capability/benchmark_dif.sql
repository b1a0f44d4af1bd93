{{ unpack(ref('theta_fit'), 'dif') }}
