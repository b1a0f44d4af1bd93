{% set public_scores = '(
    select model_id, benchmark, score from ' ~ ref('score_cells') ~ " where scope = 'public')"
%}

with changes as (
    select
        *,
        'model' as kind
    from ({{ changes_since_release('index_sample', ref('index_sample'), 'model_id', 'endpoint') }})
    union all
    select
        *,
        'price' as kind
    from ({{ changes_since_release(
        'price_panel', ref('price_panel'),
        "concat_ws(', ', source, strftime(month, '%Y-%m'), endpoint)",
        "printf('$%.9g in, $%.9g out', input_usd_per_mtok, output_usd_per_mtok)"
    ) }})
    union all
    select
        *,
        'score' as kind
    from ({{ changes_since_release(
        'scores', public_scores, "model_id || ', ' || benchmark", "printf('%.6g', score)",
        as_list=true
    ) }})
    union all
    select
        *,
        'file' as kind
    from ({{ changes_since_release(
        'input_files', ref('input_files'), "kind || ', sha256 ' || file_sha256", 'source',
        "kind in ('runs', 'battles') or is_graded or (kind = 'scores' and source != 'epoch')"
    ) }})
    union all
    select
        *,
        'setting' as kind
    from ({{ changes_since_release(
        'build_settings', ref('build_settings'), "kind || ' ' || name", 'value'
    ) }})
)

select
    release,
    case
        when kind = 'setting' then 'changed setting'
        when released_value is null then 'new ' || kind
        when current_value is null then 'withdrawn ' || kind
        else 'corrected ' || kind
    end as cause,
    subject,
    released_value,
    current_value
from changes
order by release, cause, subject
