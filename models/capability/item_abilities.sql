{{ unpack(ref('item_fit'), 'abilities') }}
