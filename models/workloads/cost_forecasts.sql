{{ unpack(ref('forecast_fit'), 'forecasts') }}
