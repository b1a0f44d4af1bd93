{{ unpack(ref('audit_fit'), 'ranks') }}
