-- One row per spelling, taken apart into route, family, snapshot, effort and tier.
-- A word that no rule knows stays in the key, so an unknown variant matches nothing.
{% set levels = 'none|minimal|low|medium|high|xhigh|max' %}
{% set regions = 'us|eu|apac|au|jp|ca|in|us-gov' %}
{% set tiers = '(?::(free|batch|flex|priority|nitro|floor|extended|online|exacto|beta)|-(free))$' %}

{# Elsewhere `medium`, `max` and `thinking` name a model: mistral-medium, kimi-k2-thinking. #}
{% set effort_suffixes = [
    '^(.*?)[-_ ]*[(_](?:(?:adaptive )?reasoning, )?(' ~ levels ~ '|unknown|\\d+k)(?: thinking| effort)?\\)?$',
    '^(.*?) *[(_:]((?:non-)?(?:thinking|reasoning))\\)?$',
    '^((?:claude|gemini|deepseek-v|glm).*?)(?:-thinking(?:-\\d+k|-auto)?)?-(low|medium|high|xhigh|max|minimal)(?:-effort)?$',
    '^((?:claude|gemini|deepseek-v|glm).*?)-thinking-(\\d+k)$',
    '^((?:claude|gemini|deepseek-v|glm).*?)-((?:no-?|non-)?thinking)$',
    '^((?:gpt-|o\\d|grok-).*?)-(none|minimal|low|medium|high|xhigh)$',
] %}

{% set route_rules = [
    ('^(' ~ regions ~ '|global)\\.', ''),
    ('^deepseek\\.', 'deepseek-'),
    ('^[a-z]+\\d*\\.([a-z]{2}|o\\d)', '\\1'),
    ('^(databricks|fw|labs|c4ai|anthropic|openai|google|alibaba|nvidia|cohere|ai21|xai|zai)-', ''),
    ('^(meta[- ])+llama', 'llama'),
    ('^gemini-gemma', 'gemma'),
    ('^claude(-instant)?-v(\\d)', 'claude\\1-\\2'),
    ('^(claude.*)-latest-v2:0$', '\\1-v2'),
    ('-v[1-9]:\\d(:\\d+k)?$', ''),
    ('^((claude|nova|llama2).*)-v1$', '\\1'),
    ('^(claude.*)-v\\d([-@]\\d{8})', '\\1\\2'),
    ('(@default|-maas|-hf)$', ''),
    ('(\\d{4})[-@]001$', '\\1'),
] %}

{% set spelling_rules = [
    ('(\\d)[._](\\d+)b\\b', '\\1p\\2b'),
    ('(\\d)p(\\d+)(-|$)', '\\1.\\2\\3'),
    ('(\\d)\\.0\\b', '\\1'),
    ('\\+', '-plus'),
    ('[^\\p{L}\\p{N}]+', '-'),
    ('^-|-$', ''),
    ('^llama-?v(\\d)', 'llama-\\1'),
    ('(^|-)([a-z]{3,})(\\d+)\\b', '\\1\\2-\\3'),
    ('^gpt-35\\b', 'gpt-3-5'),
    ('^claude-(\\d(?:-\\d)?)-(opus|sonnet|haiku)', 'claude-\\2-\\1'),
    ('^(claude-[a-z]+-\\d)-0$', '\\1'),
    ('^((llama|mixtral).*\\db)-(4096|8192|32768|versatile|instant)$', '\\1-instruct'),
    ('^(mistral-7b(-instruct)?)-v([1-3])$', '\\1-v0-\\3'),
    ('^((mi|magi|dev)stral-(small|medium|large))(-\\d)*(-\\d+b)?(-instruct)?-(2\\d{3})$', '\\1-\\7'),
    ('-(20\\d\\d)-(\\d\\d)-(\\d\\d)\\b', '-\\1\\2\\3'),
    ('-(\\d\\d)-(\\d\\d)-(20\\d\\d)\\b', '-\\3\\1\\2'),
    ('-([01]\\d)-20(\\d\\d)\\b', '-\\2\\1'),
    ('-(preview|exp)-([01]\\d)-([0-3]\\d)\\b', '-\\1-\\2\\3'),
] %}

{% set rules = route_rules + spelling_rules %}

{% set snapshot =
    '-(20\\d{6}|2\\d[01]\\d[0-3]\\d|202\\d[01]\\d|[01]\\d[0-3]\\d|2\\d[01]\\d|00\\d|v0-\\d)\\b'
%}

with aliases as ({{ seed_with_workspace_rows('aliases') }}
),

spellings as (
    select name from {{ ref('seen_names') }}
    union
    select unnest([alias, model]) as name from aliases
),

routed as (
    select
        name,
        lower(trim(name)) as path,
        regexp_extract(path, '([^/]+)/*$', 1) as leaf,
        -- GPT-5.6's pro mode is another model, written like an effort.
        regexp_replace(
            regexp_replace(leaf, '{{ tiers }}', ''), '_pro({{ levels }}|unknown)$', '-pro_\1'
        ) as untiered
    from spellings
    where name is not null
),

efforts as (
    select
        *,
        case
            {% for suffix in effort_suffixes %}
                when regexp_matches(untiered, '{{ suffix }}')
                    then regexp_extract(untiered, '{{ suffix }}', ['stem', 'effort'])
            {% endfor %}
            else { 'stem': untiered, 'effort': null }
        end as parts
    from routed
),

keyed as (
    select
        *,
        parts['stem'] as step_0,
        {% for pattern, replacement in rules %}
            regexp_replace(
                step_{{ loop.index0 }}, '{{ pattern }}', '{{ replacement }}', 'g'
            )
                as step_{{ loop.index }},
        {% endfor %}
        -- Ollama's builds are quantised, whatever their names say.
        step_{{ rules | length }}
        || if(regexp_matches(path, '^ollama(_chat)?/'), '-ollama', '') as spelt
    from efforts
)

select
    name,
    leaf,
    regexp_replace(spelt, '{{ snapshot }}', '') as family_key,
    nullif(regexp_extract(spelt, '{{ snapshot }}', 1), '') as snapshot,
    concat_ws('-', family_key, snapshot) as name_key,
    case
        when starts_with(parts['effort'], 'no') then 'none'
        when parts['effort'] = 'reasoning' then 'thinking'
        else parts['effort']
    end as effort,
    case
        when contains(path, '-commitment/') then 'commitment'
        else nullif(ltrim(regexp_extract(leaf, '{{ tiers }}'), ':-'), '')
    end as service_tier,
    case
        when contains(path, '/') then split_part(path, '/', 1)
        when regexp_matches(path, '^(({{ regions }}|global)\.[a-z]+\.|[a-z0-9]+\..*-v\d:\d$)')
            then 'bedrock'
    end as named_provider,
    regexp_matches(leaf, '^({{ regions }})\.')
    or regexp_matches(path, '/({{ regions }}|(us|eu|ap|sa|ca|me|af|il|mx)(-gov)?-[a-z]+(-\d)?)/')
        as is_regional,
    regexp_matches(leaf, '^ft:|[.:]ft-') as is_fine_tune
from keyed
