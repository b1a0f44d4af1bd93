-- A hash of the seed and the key orders the rows, so a draw does not depend on other months.
select
    source,
    month,
    endpoint,
    name,
    input_usd_per_mtok,
    output_usd_per_mtok,
    origin,
    source_url
from {{ ref('price_panel') }}
qualify
    row_number()
        over (
            partition by source, month
            order by md5(concat_ws('|', {{ var('seed') }}, source, month, endpoint))
        )
    <= ceil(round({{ var('price_sample_share') }} * count(*) over (partition by source, month), 9))
order by source, month, endpoint
