{# The columns of a request that pricing passes on unchanged. #}
{% macro request_columns(relation=none) -%}
    {%- for column in [
        'request_id', 'timestamp', 'model', 'provider', 'effort', 'workload', 'task', 'trial',
        'calls', 'call_index', 'role', 'finish_reason', 'service_tier', 'fresh_input_tokens',
        'cache_read_tokens', 'cache_write_tokens', 'cache_write_1h_tokens', 'output_tokens',
        'reasoning_tokens', 'score', 'label', 'source', 'is_example', 'file_name', 'file_line',
    ] -%}
        {{ relation ~ '.' if relation }}{{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}

{# Tokens times a price, in dollars. A class with no tokens needs no price. #}
{% macro token_cost(tokens, price) -%}
    case when {{ tokens }} = 0 then 0 else ({{ tokens }}) * {{ price }} / 1e6 end
{%- endmacro %}

{# Steps that end in `costed`: each of `requests` with its row of `request_rates` and its cost by
   token class. `basis` is `own_time` or `price_date`. Portable: DuckDB and Spark both run it. #}
{% macro cost_steps(requests, rates, basis) -%}
    keyed as (
        select
            *,
            coalesce(provider, '') as provider_key,
            coalesce(timestamp, {{ earliest_time() }}) as time_key,
            fresh_input_tokens + cache_read_tokens + cache_write_tokens as prompt_tokens
        from {{ requests }}
    ),

    rated as (
        select
            {{ request_columns('keyed') }},
            keyed.billed_usd,
            rates.provider_id,
            rates.model_key,
            rates.price_date,
            rates.spell_id,
            rates.price_note,
            rates.is_free,
            rates.input_usd_per_mtok,
            rates.cache_read_usd_per_mtok,
            rates.cache_write_usd_per_mtok,
            rates.cache_write_1h_usd_per_mtok,
            rates.output_usd_per_mtok,
            rates.reasoning_usd_per_mtok,
            rates.listed_input_usd_per_mtok,
            rates.listed_output_usd_per_mtok,
            keyed.usage_is_lower_bound
            or coalesce(keyed.prompt_tokens >= rates.below_prompt_tokens, false) as is_lower_bound,
            case
                when rates.basis is null then 'its time is out of range'
                when rates.unpriced_reason is not null then rates.unpriced_reason
                when keyed.fresh_input_tokens is null or keyed.output_tokens is null
                    then 'the log has no token counts'
                when keyed.cache_read_tokens > 0 and rates.cache_read_usd_per_mtok is null
                    then 'no price is listed for cache reads'
                when
                    keyed.cache_write_tokens > keyed.cache_write_1h_tokens
                    and rates.cache_write_usd_per_mtok is null
                    then 'no price is listed for cache writes'
                when keyed.cache_write_1h_tokens > 0 and rates.cache_write_1h_usd_per_mtok is null
                    then 'no price is listed for one-hour cache writes'
                when
                    keyed.reasoning_tokens is null
                    and rates.reasoning_usd_per_mtok != rates.output_usd_per_mtok
                    then 'reasoning has its own price, and the log does not count it'
            end as unpriced_reason
        from keyed
        left join (select * from {{ rates }} where basis = '{{ basis }}') as rates
            on
                keyed.source = rates.source
                and keyed.provider_key = rates.provider_key
                and keyed.model = rates.name
                and keyed.service_tier = rates.service_tier
                {% if basis == 'own_time' -%}
                    and date_trunc('month', keyed.time_key) = rates.month
                {%- else -%}
                    and keyed.workload = rates.workload
                {%- endif %}
                and keyed.time_key >= rates.starts_at
                and keyed.time_key < rates.ends_at
                -- A sum of calls has no one prompt size, so it takes the base rate.
                and case when keyed.calls = 1 then coalesce(keyed.prompt_tokens, 0) else 0 end
                >= rates.min_prompt_tokens
                and case when keyed.calls = 1 then coalesce(keyed.prompt_tokens, 0) else 0 end
                < rates.below_prompt_tokens
    ),

    costed as (
        select
            *,
            {% for name, amount in {
                'fresh_input_usd': token_cost('fresh_input_tokens', 'input_usd_per_mtok'),
                'cache_read_usd': token_cost('cache_read_tokens', 'cache_read_usd_per_mtok'),
                'cache_write_usd':
                    token_cost('cache_write_tokens - cache_write_1h_tokens', 'cache_write_usd_per_mtok')
                    ~ ' + ' ~ token_cost('cache_write_1h_tokens', 'cache_write_1h_usd_per_mtok'),
                'output_usd':
                    token_cost('output_tokens - coalesce(reasoning_tokens, 0)', 'output_usd_per_mtok')
                    ~ ' + ' ~ token_cost('coalesce(reasoning_tokens, 0)', 'reasoning_usd_per_mtok'),
                'reasoning_usd': token_cost('reasoning_tokens', 'reasoning_usd_per_mtok'),
            }.items() -%}
                {{ usd('case when unpriced_reason is null then ' ~ amount ~ ' end') }} as {{ name }}
                {{- ',' if not loop.last }}
            {% endfor %}
        from rated
    )
{%- endmacro %}

{% macro list_cost() -%}
    {{ usd('fresh_input_usd + cache_read_usd + cache_write_usd + output_usd') }}
{%- endmacro %}
