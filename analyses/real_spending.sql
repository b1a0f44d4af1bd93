-- How much does the choice of deflator change real spending on AI?
select
    series,
    month,
    nominal_usd,
    max(real_usd) filter (where estimator = 'matched') as at_matched_prices,
    max(real_usd) filter (where estimator = 'rolling') as at_quality_adjusted_prices
from {{ ref('deflated_spending') }}
where unit = 'token'
group by series, month, nominal_usd
order by series, month
