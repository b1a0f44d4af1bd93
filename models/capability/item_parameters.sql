{{ unpack(ref('item_fit'), 'items') }}
