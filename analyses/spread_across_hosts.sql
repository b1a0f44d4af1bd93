-- For which models does the choice of host matter most today?
select
    model_key,
    count(*) as n_hosts,
    arg_min(provider, (output_usd_per_mtok, provider)) as cheapest_host,
    min(output_usd_per_mtok) as lowest_output_usd_per_mtok,
    max(output_usd_per_mtok) as highest_output_usd_per_mtok,
    highest_output_usd_per_mtok / lowest_output_usd_per_mtok as times_apart
from {{ ref('price_panel') }}
where
    source = 'litellm'
    and month = (
        select max(latest.month) from {{ ref('price_panel') }} as latest
        where latest.source = 'litellm'
    )
group by model_key
having n_hosts >= 5
order by times_apart desc, model_key asc
limit 25
