{% set agreement = var('audit_min_correlation') %}
{% set reliable = var('audit_min_reliability') %}
{% set enough = var('audit_min_models') %}

with evidence as (select * from {{ ref('audit_evidence') }}),

anchors as (select count(*) filter (is_anchor) as n_anchors from {{ ref('benchmark_battery') }}),

scoring as (
    select
        (select anchors.n_anchors from anchors) as n_anchors,
        max(n) as n_most_tested,
        max(value) as n_most_flagged,
        string_agg(
            format('{:.0f} of {} testable anchors are flagged by {}', value, n, subject),
            '; ' order by subject desc
        ) as findings
    from evidence
    where measure = 'flagged_anchors' and subject in ('year', 'release')
),

generalisation as (
    select
        max(value) filter (measure = 'median_anchor_spearman' and subject = 'all pairs') as rho,
        max(value) filter (measure = 'residual_density') as density,
        max(value) filter (measure = 'factors') as factors,
        max(value) filter (measure = 'share_of_anchors') as share_of_anchors
    from evidence
),

extrapolation as (
    select
        min(value) as lowest,
        bool_or(starts_with(subject, 'arena')) as has_votes,
        string_agg(
            format('{:.3f} with {} over {} models', value, subject, n), '; ' order by subject
        ) as findings
    from evidence
    where inference = 'extrapolation' and value is not null and n >= {{ enough }}
),

decision as (
    select
        max(value) filter (measure = 'reliability') as overall,
        max(value) filter (measure = 'reliability_by_quintile' and subject = '5') as at_the_top,
        arg_max(value, subject) filter (measure = 'reliability_by_release_year') as of_the_newest,
        max(n) filter (measure = 'reliability') as n_models
    from evidence
)

select
    1 as step,
    'scoring' as inference,
    'Does a score reflect the capability that it claims to?' as question,
    case
        when n_most_flagged > 0 then 'fail'
        when n_most_tested > n_anchors / 2 then 'pass'
        else 'not established'
    end as disposition,
    coalesce(findings, 'no anchor can be tested') as evidence,
    'Fails if any anchor is flagged by year or by release. Passes if none is, and one of the two '
    || 'designs can test more than half of the anchors.' as rule
from scoring
union all
select
    2 as step,
    'generalisation' as inference,
    'Does it hold beyond the benchmarks observed?' as question,
    case
        when rho < {{ agreement }} or (share_of_anchors > 0.5 and factors != 1) then 'fail'
        when rho >= {{ agreement }} and share_of_anchors > 0.5 and factors = 1 then 'pass'
        else 'not established'
    end as disposition,
    concat_ws(
        '; ',
        format('median rank correlation between anchors is {:.3f}', rho),
        format('{:.1f}% of the score matrix is filled', 100 * density),
        coalesce(
            format(
                'the largest complete block has {:.0f} factor(s) and {:.0f}% of the anchors',
                factors,
                100 * share_of_anchors
            ),
            'no complete block is large enough for a factor analysis'
        )
    ) as evidence,
    'Passes if the median rank correlation between anchors is at least {{ agreement }}, and a '
    || 'complete block with more than half of the anchors has one factor. Fails if the median is '
    || 'lower, or such a block has any other number of factors.' as rule
from generalisation
union all
select
    3 as step,
    'extrapolation' as inference,
    'Does theta track capability outside the benchmarks?' as question,
    case
        when lowest < {{ agreement }} then 'fail'
        when has_votes then 'pass'
        else 'not established'
    end as disposition,
    coalesce('rank correlation is ' || findings, 'no criterion shares enough models') as evidence,
    'Fails if the rank correlation with Arena, ECI or release date is below {{ agreement }} over '
    || '{{ enough }} models or more. Passes otherwise, if Arena is among them.' as rule
from extrapolation
union all
select
    4 as step,
    'decision' as inference,
    'Is theta precise enough where a price index uses it?' as question,
    case
        when n_models < {{ enough }} then 'not established'
        when least(overall, at_the_top, of_the_newest) < {{ reliable }} then 'fail'
        when overall + at_the_top + of_the_newest is not null then 'pass'
        else 'not established'
    end as disposition,
    coalesce(
        format(
            'reliability is {:.3f} overall, {:.3f} in the top fifth and {:.3f} in the newest year',
            overall,
            at_the_top,
            of_the_newest
        ),
        'too few dated models have a theta'
    ) as evidence,
    'Passes if one minus the squared median standard error over the variance of theta is at '
    || 'least {{ reliable }} overall, in the top fifth and in the newest release year, with '
    || '{{ enough }} models or more. Fails if it is lower in any of them.' as rule
from decision
