{% set factors = ['calls', 'per_call', 'price'] %}

with profiles as ({{ unpack(ref('pair_fit'), 'profiles') }}),

-- What one side does not report cannot be compared, so it is merged for both.
pairs as (
    select
        *,
        unknown_calls_a + unknown_calls_b = 0 and calls_a * calls_b > 0 as has_calls,
        unknown_reasoning_a + unknown_reasoning_b = 0 as has_reasoning
    from profiles
),

-- Cost is a sum of terms, each of them calls x tokens per call x price.
terms as (
    {% for tokens, price, listed, applies, amount in [
        ('fresh_input', 'input', 'listed_input', 'true', 'fresh_input_#'),
        ('cache_read', 'cache_read', 'cache_read', 'true', 'cache_read_#'),
        ('cache_write', 'cache_write', 'cache_write', 'true', 'cache_write_#'),
        ('output', 'output', 'listed_output', 'not pairs.has_reasoning', 'output_#'),
        ('visible_output', 'output', 'listed_output', 'pairs.has_reasoning',
            'output_# - pairs.reasoning_#'),
        ('reasoning', 'output', 'listed_output', 'pairs.has_reasoning', 'reasoning_#'),
    ] %}
        {{ 'union all' if not loop.first }}
        select
            pairs.workload,
            pairs.model_a,
            pairs.model_b,
            pairs.sliced_by,
            pairs.slice,
            pairs.tasks,
            pairs.has_calls,
            '{{ tokens }}_tokens' as tokens_factor,
            '{{ price }}_price' as price_factor,
            {% for side in 'ab' %}
                if(pairs.has_calls, pairs.calls_{{ side }}, 1) as calls_{{ side }},
                pairs.{{ amount | replace('#', 'tokens_' ~ side) }} as tokens_{{ side }},
                pairs.{{ amount | replace('#', 'usd_' ~ side) }} as usd_{{ side }},
                {{ side }}.{{ listed }}_usd_per_mtok / 1e6 as listed_{{ side }}
                {%- if not loop.last %},{% endif %}
            {% endfor %}
        from pairs
        inner join {{ ref('configurations') }} as a
            on pairs.workload = a.workload and pairs.model_a = a.configuration
        inner join {{ ref('configurations') }} as b
            on pairs.workload = b.workload and pairs.model_b = b.configuration
        where {{ applies }}
    {% endfor %}
),

-- The price is what the class cost per token, long-context and one-hour rates included. A side with
-- no such tokens takes its listed price, and failing that the other side's.
factored as (
    select
        *,
        {% for side, other in ['ab', 'ba'] %}
            tokens_{{ side }} / calls_{{ side }} as per_call_{{ side }},
            coalesce(
                usd_{{ side }} / nullif(tokens_{{ side }}, 0),
                listed_{{ side }},
                usd_{{ other }} / tokens_{{ other }}
            ) as price_{{ side }}{% if not loop.last %},{% endif %}
        {% endfor %}
    from terms
    where tokens_a > 0 or tokens_b > 0
),

parts as (
    select
        workload,
        model_a,
        model_b,
        sliced_by,
        slice,
        tasks,
        unnest([if(has_calls, 'calls', null), tokens_factor, price_factor]) as factor,
        unnest([
            {% for factor in factors %}
                {{ shapley_value(factor, factors) }}{% if not loop.last %},{% endif %}
            {% endfor %}
        ]) as usd
    from factored
    union all
    select
        workload,
        model_a,
        model_b,
        sliced_by,
        slice,
        tasks,
        'unsplit' as factor,
        unsplit_usd_a - unsplit_usd_b as usd
    from pairs
    where unsplit_usd_a + unsplit_usd_b > 0
)

select
    workload,
    model_a,
    model_b,
    sliced_by,
    slice,
    factor,
    max(tasks)::bigint as tasks,
    sum(usd::decimal(38, 20))::double as usd_per_task
from parts
where factor is not null
group by workload, model_a, model_b, sliced_by, slice, factor
