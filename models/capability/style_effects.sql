{{ unpack(ref('arena_fit'), 'styles') }}
