{% set factors = ['volume', 'mix', 'size', 'share', 'price'] %}
{% set classes = ['fresh_input', 'cache_read', 'cache_write', 'output'] %}

with spend as (
    select
        *,
        date_trunc('month', day)::date as month,
        -- A row that does not count its calls is taken for one.
        greatest(calls, requests) - unpriced_requests as priced_calls,
        coalesce(list_cost_usd > 0 or list_cost_usd = cost_usd, false) as is_split,
        -- Where a bill differs from the list cost, it is the prices that differed.
        coalesce(cost_usd / nullif(list_cost_usd, 0), 1) as paid_share
    from {{ ref('daily_spend') }}
    where day is not null
),

months as (
    select
        month,
        sum(priced_calls) filter (cost_usd is not null)::double as volume,
        sum(cost_usd) as bill_usd,
        sum(unpriced_requests) as unpriced_requests
    from spend
    group by month
    having bill_usd is not null
),

model_months as (
    select
        month,
        (provider, model, effort, is_split) as model_key,
        is_split,
        sum(priced_calls)::double as calls,
        sum(cost_usd)::double as cost_usd,
        sum(fresh_input_tokens + cache_read_tokens + cache_write_tokens)::double as prompt_tokens,
        {% for class in classes %}
            sum({{ class }}_tokens)::double as {{ class }}_tokens,
            sum({{ class }}_usd * paid_share) as {{ class }}_usd{% if not loop.last %},{% endif %}
        {% endfor %}
    from spend
    where cost_usd is not null
    group by month, provider, model, effort, is_split
),

-- A bill is a sum of terms: calls x the model's share of them x prompt or output tokens per call
-- x the class's share of those x its price. A bill with no tokens has only a cost per call.
terms as (
    {% for class in classes %}
        {% set whole = 'output_tokens' if class == 'output' else 'prompt_tokens' %}
        select
            month,
            model_key,
            '{{ class }}' as class,
            calls,
            {{ whole }} / calls as size,
            {{ class }}_tokens / nullif({{ whole }}, 0) as share,
            {{ class }}_usd / nullif({{ class }}_tokens, 0) as price
        from model_months
        where is_split
        union all
    {% endfor %}
    select
        month,
        model_key,
        'unsplit' as class,
        calls,
        1 as size,
        1 as share,
        cost_usd / calls as price
    from model_months
    where not is_split
),

month_pairs as (
    select
        earlier.month as from_month,
        later.month as to_month,
        earlier.bill_usd as from_bill_usd,
        later.bill_usd as to_bill_usd,
        earlier.unpriced_requests + later.unpriced_requests as unpriced_requests,
        later.volume as volume_a,
        earlier.volume as volume_b
    from months as earlier
    inner join months as later on earlier.month < later.month
    where later.month <= earlier.month + interval 12 month or not exists (
        select 1 from months as other
        where other.month > earlier.month and other.month < later.month
    )
),

sides as (
    select
        month_pairs.*,
        terms.class,
        {% for side, month in [('a', 'to_month'), ('b', 'from_month')] %}
            {% for column in ['calls', 'size', 'share', 'price'] %}
                max(terms.{{ column }}) filter (terms.month = month_pairs.{{ month }})
                    as seen_{{ column }}_{{ side }},
            {% endfor %}
        {% endfor %}
        terms.model_key
    from month_pairs
    inner join terms on terms.month in (month_pairs.from_month, month_pairs.to_month)
    group by all
),

-- What only one month has is taken as unchanged, so a new model is a change of mix alone.
factored as (
    select
        *,
        {% for side, other in ['ab', 'ba'] %}
            {% for column in ['size', 'share', 'price'] %}
                coalesce(seen_{{ column }}_{{ side }}, seen_{{ column }}_{{ other }}, 0)
                    as {{ column }}_{{ side }},
            {% endfor %}
            coalesce(seen_calls_{{ side }}, 0) / volume_{{ side }} as mix_{{ side }}
            {%- if not loop.last %},{% endif %}
        {% endfor %}
    from sides
),

parts as (
    select
        *,
        unnest([
            'volume', 'model_mix', 'tokens_per_call', 'cache_use',
            if(class = 'unsplit', 'unsplit', 'prices')
        ]) as factor,
        unnest([
            {% for factor in factors %}
                {{ shapley_value(factor, factors) }}{% if not loop.last %},{% endif %}
            {% endfor %}
        ]) as usd
    from factored
)

select
    from_month,
    to_month,
    factor,
    sum(usd::decimal(38, 20))::double as usd,
    from_bill_usd::decimal(24, 12) as from_bill_usd,
    to_bill_usd::decimal(24, 12) as to_bill_usd,
    unpriced_requests::bigint as unpriced_requests
from parts
where class != 'unsplit' or factor in ('volume', 'model_mix', 'unsplit')
group by from_month, to_month, factor, from_bill_usd, to_bill_usd, unpriced_requests
