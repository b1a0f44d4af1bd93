{{ unpack(ref('item_fit'), 'information') }}
